use wire_core::Wire;

#[derive(Wire)]
struct Packet {
    #[wire(optional = true)]
    id: Option<u32>,
}

fn main() {}
