use wire_core::Wire;

#[derive(Wire)]
struct Packet {
    width: u8,
    height: u16,
    #[wire(count = *width * *height)]
    cells: Vec<u8>,
}

fn main() {}
