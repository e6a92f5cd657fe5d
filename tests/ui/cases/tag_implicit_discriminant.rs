use wire_core::Wire;

#[derive(Wire)]
#[wire(oneof(tag = u8))]
enum Mode {
    X = 1,
    Y,
    Z,
}

fn main() {}
