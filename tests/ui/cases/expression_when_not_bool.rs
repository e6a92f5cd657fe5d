use wire_core::Wire;

#[derive(Wire)]
struct Packet {
    kind: u8,
    #[wire(when = kind)]
    id: u32,
}

fn main() {}
