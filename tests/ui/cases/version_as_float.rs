use wire_core::Wire;

#[derive(Wire)]
struct Packet {
    #[wire(since = 1.21)]
    id: u32,
}

fn main() {}
