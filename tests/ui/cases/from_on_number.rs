use wire_core::Wire;

#[derive(Wire)]
struct Frame {
    kind: u8,
    #[wire(oneof(from = *kind))]
    body: u8,
}

fn main() {}
