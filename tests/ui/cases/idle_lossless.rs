use wire_core::Wire;

#[derive(Wire)]
struct Packet {
    #[wire(lossless)]
    id: u32,
}

fn main() {}
