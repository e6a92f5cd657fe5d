use wire_core::Wire;

#[derive(Wire)]
#[wire(be, big_if = true)]
struct Frame {
    kind: u8,
}

fn main() {}
