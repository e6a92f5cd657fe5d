use wire_core::Wire;

#[derive(Wire)]
#[wire(oneof(tag = u8))]
enum Mode {
    #[wire(tag = 256)]
    Off,
}

fn main() {}
