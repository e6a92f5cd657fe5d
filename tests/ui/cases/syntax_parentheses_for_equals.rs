use wire_core::Wire;

#[derive(Wire)]
struct Packet {
    #[wire(len(u8))]
    name: String,
}

fn main() {}
