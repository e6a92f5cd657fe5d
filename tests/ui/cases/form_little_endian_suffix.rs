use wire_core::Wire;

#[derive(Wire)]
struct Packet {
    #[wire(len = u16le)]
    name: String,
}

fn main() {}
