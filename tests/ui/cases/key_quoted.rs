use wire_core::Wire;

#[derive(Wire)]
struct Packet {
    #[wire("varuint")]
    id: u32,
}

fn main() {}
