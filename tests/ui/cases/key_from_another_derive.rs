use wire_core::Wire;

#[derive(Wire)]
struct Packet {
    #[wire(big)]
    id: u32,
}

fn main() {}
