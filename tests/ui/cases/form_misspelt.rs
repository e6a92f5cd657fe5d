use wire_core::Wire;

#[derive(Wire)]
struct Packet {
    #[wire(len = varunt)]
    name: String,
}

fn main() {}
