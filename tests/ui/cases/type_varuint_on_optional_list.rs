use wire_core::Wire;

#[derive(Wire)]
struct Packet {
    #[wire(optional, varuint)]
    ids: Option<Vec<u32>>,
}

fn main() {}
