use wire_core::Wire;

#[derive(Wire)]
struct Packet {
    #[wire(case(until = 5, varuint), case(since = 3, be))]
    id: u32,
}

fn main() {}
