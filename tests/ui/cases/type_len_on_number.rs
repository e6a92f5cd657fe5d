use wire_core::Wire;

#[derive(Wire)]
struct Packet {
    #[wire(len = u8)]
    id: u32,
}

fn main() {}
