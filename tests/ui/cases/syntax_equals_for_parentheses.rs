use wire_core::Wire;

#[derive(Wire)]
struct Packet {
    #[wire(each = varuint)]
    ids: Vec<u32>,
}

fn main() {}
