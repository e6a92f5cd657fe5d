use wire_core::Wire;

#[derive(Wire)]
#[wire(oneof(tag = string))]
enum Mode {
    #[wire(tag = "on")]
    Off,
    #[wire(tag = "on")]
    On,
}

fn main() {}
