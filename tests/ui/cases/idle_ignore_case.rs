use wire_core::Wire;

#[derive(Wire)]
#[wire(oneof(tag = u8), ignore_case)]
enum Mode {
    #[wire(tag = 0)]
    Off,
}

fn main() {}
