use wire_core::Wire;

#[derive(Wire)]
#[wire(encode_only, decode_only)]
struct Frame {
    kind: u8,
}

fn main() {}
