use wire_core::Wire;

#[derive(Wire)]
struct Packet {
    #[wire(magic(SIGNATURE))]
    id: u32,
}

fn main() {}
