use wire_core::Wire;

#[derive(Wire)]
struct Packet {
    #[wire(when = *id > 0)]
    id: u32,
}

fn main() {}
