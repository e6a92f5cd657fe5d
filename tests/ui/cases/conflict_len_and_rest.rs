use wire_core::Wire;

#[derive(Wire)]
struct Packet {
    #[wire(len = u8, rest)]
    name: String,
}

fn main() {}
