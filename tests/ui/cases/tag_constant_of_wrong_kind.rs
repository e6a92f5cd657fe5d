use wire_core::Wire;

const OFF: &str = "off";

#[derive(Wire)]
#[wire(oneof(tag = u8))]
enum Mode {
    #[wire(tag = OFF)]
    Off,
}

fn main() {}
