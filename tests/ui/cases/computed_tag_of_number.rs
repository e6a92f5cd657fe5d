use wire_core::Wire;

#[derive(Wire)]
struct Frame {
    #[wire(computed = tag!(body))]
    kind: u8,
    body: u8,
}

fn main() {}
