use wire_core::Wire;

#[derive(Wire)]
struct Frame {
    #[wire(bits = 0)]
    none: u8,
    #[wire(bits = 65)]
    many: u128,
    #[wire(bits = "4")]
    quoted: u8,
}

fn main() {}
