use wire_core::Wire;

fn sum(bytes: &[u8]) -> u8 {
    bytes.len() as u8
}

#[derive(Wire)]
struct Frame {
    #[wire(checksum(u8, with = sum))]
    a: u8,
    #[wire(checksum(over = ..))]
    b: u8,
    #[wire(checksum(with = sum, over = a..b))]
    c: u8,
    #[wire(checksum(with = sum, over = a.., origin))]
    d: u8,
}

fn main() {}
