use wire_core::Wire;

#[derive(Wire)]
#[wire(oneof(tag = i8))]
enum Mode {
    Off = -1,
    #[wire(tag = -1)]
    On,
}

fn main() {}
