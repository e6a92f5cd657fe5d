use wire_core::Wire;

#[derive(Wire)]
struct Packet {
    #[wire(transparent)]
    id: u32,
}

fn main() {}
