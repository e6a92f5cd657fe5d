use wire_core::Wire;

#[derive(Wire)]
struct Packet {
    n: u8,
    #[wire(len = n)]
    ids: Vec<u32>,
    #[wire(len = 4)]
    name: String,
}

fn main() {}
