use wire_core::Wire;

#[derive(Wire)]
struct Frame {
    #[wire(bits = 4)]
    version: u8,
    #[wire(bits = 3)]
    kind: u8,
    length: u8,
}

fn main() {}
