use wire_core::Wire;

#[derive(Wire)]
struct Packet {
    on: bool,
    #[wire(when = self.on)]
    id: u32,
}

fn main() {}
