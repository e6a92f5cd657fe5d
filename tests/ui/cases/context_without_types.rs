use wire_core::Wire;

#[derive(Wire)]
#[wire(context(width))]
struct Frame {
    kind: u8,
}

fn main() {}
