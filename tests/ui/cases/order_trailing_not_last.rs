use wire_core::Wire;

#[derive(Wire)]
struct Packet {
    #[wire(trailing)]
    hand: u8,
    id: u32,
}

fn main() {}
