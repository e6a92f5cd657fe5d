use wire_core::Wire;

#[derive(Wire)]
#[wire(since = 2)]
struct Packet {
    id: u32,
}

fn main() {}
