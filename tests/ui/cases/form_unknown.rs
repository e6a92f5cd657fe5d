use wire_core::Wire;

#[derive(Wire)]
struct Packet {
    #[wire(as = f32)]
    speed: u32,
}

fn main() {}
