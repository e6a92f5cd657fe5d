use wire_core::Wire;

const ON: u8 = 1;

#[derive(Wire)]
#[wire(oneof(tag = u8))]
enum Mode {
    #[wire(tag = 1)]
    Off,
    #[wire(tag = ON)]
    On,
}

fn main() {}
