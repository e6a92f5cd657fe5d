use wire_core::Wire;

#[derive(Wire)]
struct Frame {
    #[wire(null = -1, len = i16)]
    name: String,
}

fn main() {}
