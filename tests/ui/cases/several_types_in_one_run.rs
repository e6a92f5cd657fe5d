use wire_core::Wire;

#[derive(Wire)]
struct Packet {
    #[wire(varuint)]
    delta: i32,
    name: Option<String>,
    #[wire(len = u8)]
    id: u32,
}

fn main() {}
