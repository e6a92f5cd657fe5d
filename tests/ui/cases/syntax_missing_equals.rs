use wire_core::Wire;

#[derive(Wire)]
struct Packet {
    #[wire(since 2)]
    id: u32,
}

fn main() {}
