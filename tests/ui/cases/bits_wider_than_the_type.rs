use wire_core::Wire;

#[derive(Wire)]
struct Frame {
    #[wire(bits = 16)]
    kind: u8,
}

fn main() {}
