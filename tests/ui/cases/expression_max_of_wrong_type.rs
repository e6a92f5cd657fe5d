use wire_core::Wire;

const MOST: u32 = 4;

#[derive(Wire)]
struct Packet {
    #[wire(max = MOST)]
    name: String,
}

fn main() {}
