use wire_core::Wire;

#[derive(Wire)]
struct Frame {
    #[wire(computed = size!(body))]
    size: u8,
    #[wire(count = size)]
    body: Vec<u8>,
}

fn main() {}
