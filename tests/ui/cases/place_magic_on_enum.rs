use wire_core::Wire;

#[derive(Wire)]
#[wire(oneof(tag = u8), magic(1u8))]
enum Mode {
    #[wire(tag = 0)]
    Off,
}

fn main() {}
