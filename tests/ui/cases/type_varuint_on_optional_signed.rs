use wire_core::Wire;

#[derive(Wire)]
struct Packet {
    #[wire(since = 2, some(each(varuint)))]
    ids: Option<Vec<i32>>,
}

fn main() {}
