use wire_core::Wire;

#[derive(Wire)]
struct Packet {
    name: Option<String>,
}

#[derive(Wire)]
struct Outer(Vec<Packet>);

fn main() {
    wire_core::to_vec(&Outer(Vec::new())).unwrap();
}
