use wire_core::Wire;

#[derive(Wire)]
struct Packet {
    #[wire(case(varuint))]
    id: u32,
}

fn main() {}
