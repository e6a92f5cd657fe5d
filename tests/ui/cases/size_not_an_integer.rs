use wire_core::Wire;

#[derive(Wire)]
struct Frame {
    name: String,
    #[wire(size = name)]
    body: u8,
}

fn main() {}
