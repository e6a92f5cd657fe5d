use wire_core::Wire;

#[derive(Wire)]
#[wire(tag = u8)]
enum Mode {
    #[wire(tag = 0)]
    Off,
}

fn main() {}
