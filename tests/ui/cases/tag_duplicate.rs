use wire_core::Wire;

#[derive(Wire)]
#[wire(oneof(tag = u8))]
enum Mode {
    #[wire(tag = 1)]
    Off,
    #[wire(tag = 0x01)]
    On,
}

fn main() {}
