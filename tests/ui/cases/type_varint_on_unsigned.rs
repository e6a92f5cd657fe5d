use wire_core::Wire;

#[derive(Wire)]
struct Packet {
    #[wire(varint)]
    id: u32,
}

fn main() {}
