use wire_core::Wire;

#[derive(Wire)]
struct Packet {
    #[wire]
    id: u32,
}

fn main() {}
