use wire_core::Wire;

#[derive(Wire)]
#[wire(oneof(tag = u8), setters)]
enum Mode {
    #[wire(tag = 0)]
    Off,
}

fn main() {}
