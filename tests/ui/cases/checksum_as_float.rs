use wire_core::Wire;

#[derive(Wire)]
struct Frame {
    #[wire(checksum(with = |_| 0.0))]
    crc: f32,
}

fn main() {}
