use wire_core::Wire;

#[derive(Wire)]
struct Packet {
    #[wire(optional)]
    id: u32,
}

fn main() {}
