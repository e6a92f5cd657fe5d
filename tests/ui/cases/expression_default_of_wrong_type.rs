use wire_core::Wire;

#[derive(Wire)]
struct Packet {
    #[wire(since = 2, default = "none")]
    id: u32,
}

fn main() {}
