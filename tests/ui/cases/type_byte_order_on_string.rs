use wire_core::Wire;

#[derive(Wire)]
struct Packet {
    #[wire(be)]
    name: String,
}

fn main() {}
