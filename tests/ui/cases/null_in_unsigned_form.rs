use wire_core::Wire;

#[derive(Wire)]
struct Frame {
    #[wire(null = -1, len = u16)]
    name: Option<String>,
}

fn main() {}
