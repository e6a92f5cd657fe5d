use wire_core::Wire;

#[derive(Wire)]
#[wire(bound("T: Wire"))]
struct Packet<T> {
    value: T,
}

fn main() {}
