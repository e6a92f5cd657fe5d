use wire_core::Wire;

const NEW: u16 = 2;

#[derive(Wire)]
struct Packet {
    #[wire(since = NEW)]
    id: u32,
}

fn main() {}
