use wire_core::Wire;

#[derive(Wire)]
#[wire(oneof(tag = u8))]
struct Packet {
    id: u32,
}

fn main() {}
