use wire_core::Wire;

#[derive(Wire)]
#[wire(oneof(tag = u8))]
enum Mode {
    #[wire(tag = 1, until = 5)]
    Off,
    #[wire(tag = 1, since = 4)]
    On,
}

fn main() {}
