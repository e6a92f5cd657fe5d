use wire_core::Wire;

#[derive(Wire)]
#[wire(lsb_first)]
struct Frame {
    kind: u8,
}

fn main() {}
