use wire_core::Wire;

#[derive(Wire)]
struct Frame {
    #[wire(pass(2))]
    kind: u8,
}

fn main() {}
