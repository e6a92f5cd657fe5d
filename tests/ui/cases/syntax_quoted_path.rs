use wire_core::Wire;

#[derive(Wire)]
struct Packet {
    #[wire(with = "Degrees")]
    yaw: f32,
}

fn main() {}
