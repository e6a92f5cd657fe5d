use wire_core::Wire;

#[derive(Wire)]
struct Packet {
    #[wire(default = 1)]
    id: u32,
}

fn main() {}
