use wire_core::Wire;

#[derive(Wire)]
struct Packet {
    size: u8,
    #[wire(count = size, varuint)]
    ids: Vec<u32>,
}

fn main() {}
