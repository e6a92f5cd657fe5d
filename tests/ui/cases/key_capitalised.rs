use wire_core::Wire;

#[derive(Wire)]
struct Packet {
    #[wire(Optional)]
    id: Option<u32>,
}

fn main() {}
