use wire_core::Wire;

#[derive(Wire)]
struct Packet {
    #[wire(optional)]
    #[wire(optional)]
    id: Option<u32>,
}

fn main() {}
