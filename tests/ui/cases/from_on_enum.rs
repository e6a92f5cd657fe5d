use wire_core::Wire;

#[derive(Wire)]
#[wire(oneof(from = kind))]
enum Kind {
    Off = 0,
}

fn main() {}
