use wire_core::Wire;

#[derive(Wire)]
struct Packet {
    index: usize,
}

fn main() {}
