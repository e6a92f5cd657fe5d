use wire_core::Wire;

#[derive(Wire)]
struct Frame {
    #[wire(null = -1, optional, len = i16)]
    name: Option<String>,
}

fn main() {}
