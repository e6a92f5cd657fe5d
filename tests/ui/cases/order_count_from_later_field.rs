use wire_core::Wire;

#[derive(Wire)]
struct Packet {
    #[wire(count = size)]
    ids: Vec<u32>,
    size: u8,
}

fn main() {}
