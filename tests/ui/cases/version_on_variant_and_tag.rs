use wire_core::Wire;

#[derive(Wire)]
#[wire(oneof(tag = u8))]
enum Mode {
    #[wire(since = 2)]
    #[wire(tag = 0, until = 5)]
    Off,
}

fn main() {}
