use wire_core::Wire;

#[derive(Wire)]
struct Packet {
    #[wire(varuint)]
    id: Option<u32>,
}

fn main() {}
