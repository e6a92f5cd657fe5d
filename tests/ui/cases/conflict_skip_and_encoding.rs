use wire_core::Wire;

#[derive(Wire)]
struct Packet {
    #[wire(skip, varuint)]
    id: u32,
}

fn main() {}
