use wire_core::Wire;

#[derive(Wire)]
struct Packet {
    name: Option<String>,
}

fn main() {}
