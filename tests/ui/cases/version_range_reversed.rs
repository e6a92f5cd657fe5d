use wire_core::Wire;

#[derive(Wire)]
struct Packet {
    #[wire(since = 5, until = 3)]
    id: u32,
}

fn main() {}
