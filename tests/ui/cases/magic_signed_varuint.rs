use wire_core::Wire;

#[derive(Wire)]
struct Packet {
    #[wire(magic(1i32, varuint))]
    id: u32,
}

fn main() {}
