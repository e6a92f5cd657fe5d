use wire_core::Wire;

#[derive(Wire)]
struct Packet {
    #[wire(oneof(tag = u8))]
    id: u32,
}

fn main() {}
