use wire_core::Wire;

#[derive(Wire)]
struct Frame {
    #[wire(bits = 8, align = 2)]
    a: u8,
    #[wire(bits = 8, case(since = 2, varuint))]
    b: u16,
}

fn main() {}
