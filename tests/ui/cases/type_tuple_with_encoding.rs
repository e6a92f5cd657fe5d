use wire_core::Wire;

#[derive(Wire)]
struct Packet {
    #[wire(varuint)]
    pair: (u32, u32),
}

fn main() {}
