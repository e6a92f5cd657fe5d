use wire_core::Wire;

#[derive(Wire)]
struct Frame {
    kind: u8,
    #[wire(big_if = *kind)]
    length: u16,
}

fn main() {}
