use wire_core::Wire;

#[derive(Wire)]
struct Frame {
    #[wire(varuint, computed = size!(body))]
    size: u32,
    #[wire(size = size)]
    body: u8,
}

fn main() {}
