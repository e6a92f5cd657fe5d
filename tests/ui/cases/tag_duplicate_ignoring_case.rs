use wire_core::Wire;

#[derive(Wire)]
#[wire(oneof(tag = string), ignore_case)]
enum Mode {
    #[wire(tag = "on")]
    Off,
    #[wire(tag = "ON")]
    On,
}

fn main() {}
