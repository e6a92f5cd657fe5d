use wire_core::Wire;

#[derive(Wire)]
struct Packet {
    #[wire(pad_to(8))]
    name: String,
}

fn main() {}
