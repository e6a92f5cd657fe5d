use wire_core::Wire;

#[derive(Wire)]
struct Frame {
    name: String,
    #[wire(count = size!(name))]
    body: Vec<u8>,
}

fn main() {}
