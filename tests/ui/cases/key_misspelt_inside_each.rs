use wire_core::Wire;

#[derive(Wire)]
struct Packet {
    #[wire(each(varnit))]
    ids: Vec<i32>,
}

fn main() {}
