use wire_core::Wire;

#[derive(Wire)]
struct Packet {
    #[wire(since = 5, case(until = 3, varuint))]
    id: u32,
}

fn main() {}
