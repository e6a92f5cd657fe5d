use wire_core::Wire;

#[derive(Wire)]
struct Packet {
    #[wire(lne = u8)]
    name: String,
}

fn main() {}
