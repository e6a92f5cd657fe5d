use wire_core::Wire;

#[derive(Wire)]
struct Packet {
    #[wire(varuint)]
    delta: i32,
}

fn main() {}
