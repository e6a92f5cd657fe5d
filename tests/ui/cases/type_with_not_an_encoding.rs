use wire_core::Wire;

struct Degrees;

#[derive(Wire)]
struct Packet {
    #[wire(with = Degrees)]
    yaw: f32,
}

fn main() {}
