use wire_core::Wire;

#[derive(Wire)]
#[wire(oneof(tag = u8))]
enum Mode {
    #[wire(other, since = 2)]
    Unknown(u8),
}

fn main() {}
