use wire_core::Wire;

#[derive(Wire)]
struct Packet {
    #[wire(varunit)]
    id: u32,
}

fn main() {}
