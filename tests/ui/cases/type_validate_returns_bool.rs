use wire_core::Wire;

fn is_valid(packet: &Packet) -> bool {
    packet.id > 0
}

#[derive(Wire)]
#[wire(validate = is_valid)]
struct Packet {
    id: u32,
}

fn main() {}
