use wire_core::Wire;

#[derive(Wire)]
struct Packet {
    #[wire(some(len = u8), max = 4)]
    name: Option<String>,
}

fn main() {}
