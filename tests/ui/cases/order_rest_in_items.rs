use wire_core::Wire;

#[derive(Wire)]
struct Packet {
    #[wire(each(rest))]
    names: Vec<String>,
}

fn main() {}
