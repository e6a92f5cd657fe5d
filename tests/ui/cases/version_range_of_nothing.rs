use wire_core::Wire;

#[derive(Wire)]
#[wire(oneof(tag = u8))]
enum Mode {
    #[wire(tag = 0, since = 4, until = 4)]
    Off,
}

fn main() {}
