use wire_core::Wire;

#[derive(Wire)]
#[wire(oneof(tag = string))]
enum Mode {
    #[wire(tag = 0)]
    Off,
}

fn main() {}
