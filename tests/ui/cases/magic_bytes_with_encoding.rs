use wire_core::Wire;

#[derive(Wire)]
struct Packet {
    #[wire(magic(b"RIFF", be))]
    id: u32,
}

fn main() {}
