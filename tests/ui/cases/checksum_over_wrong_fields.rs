use wire_core::Wire;

fn sum(bytes: &[u8]) -> u8 {
    bytes.len() as u8
}

#[derive(Wire)]
struct Frame {
    #[wire(bits = 4)]
    high: u8,
    #[wire(bits = 4)]
    low: u8,
    #[wire(checksum(with = sum, over = low..))]
    a: u8,
    #[wire(checksum(with = sum, over = dtaa))]
    b: u8,
    #[wire(checksum(with = sum, over = b..=high))]
    c: u8,
}

fn main() {}
