use wire_core::Wire;

#[derive(Wire)]
enum Mode {
    #[wire(tag = 0)]
    Off,
}

fn main() {}
