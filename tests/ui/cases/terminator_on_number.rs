use wire_core::Wire;

#[derive(Wire)]
struct Frame {
    #[wire(terminator = 0)]
    kind: u8,
}

fn main() {}
