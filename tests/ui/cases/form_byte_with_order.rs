use wire_core::Wire;

#[derive(Wire)]
struct Packet {
    #[wire(len = u8le)]
    name: String,
}

fn main() {}
