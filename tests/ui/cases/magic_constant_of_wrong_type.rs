use wire_core::Wire;

const SCALE: f32 = 1.0;

#[derive(Wire)]
#[wire(magic(SCALE))]
struct Frame {
    kind: u8,
}

fn main() {}
