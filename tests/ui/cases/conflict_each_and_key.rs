use wire_core::Wire;

#[derive(Wire)]
struct Packet {
    #[wire(each(be), key(varuint))]
    pairs: Vec<(u32, u32)>,
}

fn main() {}
