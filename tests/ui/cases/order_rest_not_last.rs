use wire_core::Wire;

#[derive(Wire)]
struct Packet {
    #[wire(rest)]
    name: String,
    id: u32,
}

fn main() {}
