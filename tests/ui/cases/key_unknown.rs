use wire_core::Wire;

#[derive(Wire)]
struct Packet {
    #[wire(rename = "x")]
    id: u32,
}

fn main() {}
