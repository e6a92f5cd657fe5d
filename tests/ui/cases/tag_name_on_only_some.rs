use wire_core::Wire;

#[derive(Wire)]
#[wire(oneof(tag = u8))]
enum Mode {
    #[wire(tag = 0, tag = "off")]
    Off,
    #[wire(tag = 1)]
    On,
}

fn main() {}
