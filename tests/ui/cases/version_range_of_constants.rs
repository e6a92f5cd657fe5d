use wire_core::Wire;

const OLD: u32 = 1;
const NEW: u32 = 2;

#[derive(Wire)]
struct Packet {
    #[wire(since = NEW, until = OLD)]
    id: u32,
}

fn main() {}
