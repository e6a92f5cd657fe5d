use wire_core::Wire;

#[derive(Wire)]
struct Packet {
    #[wire(max = -1)]
    name: String,
}

fn main() {}
