use wire_core::Wire;

#[derive(Wire)]
struct Packet {
    #[wire(len)]
    name: String,
}

fn main() {}
