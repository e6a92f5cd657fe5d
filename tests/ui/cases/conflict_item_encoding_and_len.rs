use wire_core::Wire;

#[derive(Wire)]
struct Packet {
    #[wire(len = u8, varuint)]
    ids: Vec<u32>,
}

fn main() {}
