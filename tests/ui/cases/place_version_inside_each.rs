use wire_core::Wire;

#[derive(Wire)]
struct Packet {
    #[wire(each(since = 2))]
    ids: Vec<u32>,
}

fn main() {}
