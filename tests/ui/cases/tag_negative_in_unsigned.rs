use wire_core::Wire;

#[derive(Wire)]
#[wire(oneof(tag = varuint))]
enum Mode {
    #[wire(tag = -1)]
    Off,
}

fn main() {}
