use wire_core::Wire;

struct Position;

#[derive(Wire)]
struct Packet {
    position: Position,
}

fn main() {}
