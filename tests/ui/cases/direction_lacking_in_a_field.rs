use wire_core::Wire;

#[derive(Wire)]
#[wire(decode_only)]
struct Inner(u8);

#[derive(Wire)]
struct Frame {
    inner: Inner,
}

fn main() {}
