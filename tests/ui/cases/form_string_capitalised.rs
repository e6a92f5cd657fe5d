use wire_core::Wire;

#[derive(Wire)]
#[wire(oneof(tag = String))]
enum Mode {
    #[wire(tag = "off")]
    Off,
}

fn main() {}
