use wire_core::Wire;

const NEW: u32 = 5;

#[derive(Wire)]
struct Packet {
    #[wire(case(until = NEW, varuint), case(since = 3, be))]
    id: u32,
}

fn main() {}
