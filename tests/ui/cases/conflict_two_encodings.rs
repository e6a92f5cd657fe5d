use wire_core::Wire;

#[derive(Wire)]
struct Packet {
    #[wire(varuint, be)]
    id: u32,
}

fn main() {}
