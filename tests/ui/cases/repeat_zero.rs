use wire_core::Wire;

#[derive(Wire)]
struct Packet {
    #[wire(repeat = 0)]
    id: u32,
}

fn main() {}
