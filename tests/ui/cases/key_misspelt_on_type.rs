use wire_core::Wire;

#[derive(Wire)]
#[wire(transparant)]
struct Packet {
    id: u32,
}

fn main() {}
