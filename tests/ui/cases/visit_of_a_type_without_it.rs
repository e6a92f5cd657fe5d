#[derive(wire_core::Wire)]
struct Inner(u8);

#[derive(wire_core::Wire)]
#[wire(visit)]
struct Outer {
    inner: Inner,
}

fn main() {}
