use wire_core::Wire;

#[derive(Wire)]
struct Packet {
    #[wire(repeat = 2, rest)]
    name: String,
}

fn main() {}
