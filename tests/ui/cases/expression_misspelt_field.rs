use wire_core::Wire;

#[derive(Wire)]
struct Packet {
    size: u8,
    #[wire(count = sise)]
    ids: Vec<u32>,
}

fn main() {}
