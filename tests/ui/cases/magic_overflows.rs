use wire_core::Wire;

#[derive(Wire)]
struct Packet {
    #[wire(magic(256u8))]
    id: u32,
}

fn main() {}
