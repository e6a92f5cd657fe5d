use wire_core::Wire;

#[derive(Wire)]
struct Packet {
    ids: Vec<Option<u32>>,
}

fn main() {}
