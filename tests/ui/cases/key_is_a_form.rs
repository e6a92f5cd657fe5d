use wire_core::Wire;

#[derive(Wire)]
struct Packet {
    #[wire(u16be)]
    id: u32,
}

fn main() {}
