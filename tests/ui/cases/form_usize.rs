use wire_core::Wire;

#[derive(Wire)]
struct Packet {
    #[wire(len = usize)]
    name: String,
}

fn main() {}
