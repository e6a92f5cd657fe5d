use wire_core::Wire;

fn sum(bytes: &[u8]) -> u8 {
    bytes.len() as u8
}

#[derive(Wire)]
struct Frame {
    #[wire(checksum(with = sum))]
    crc: u32,
}

fn main() {}
