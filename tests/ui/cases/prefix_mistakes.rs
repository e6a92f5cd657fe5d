use wire_core::Wire;

#[derive(Wire)]
struct Frame {
    #[wire(len(plus = 1))]
    a: String,
    #[wire(len(u8, max = 1))]
    b: String,
    #[wire(sized(u8, minus = 1))]
    c: u8,
    #[wire(plus = 1)]
    d: String,
    #[wire(sized = length)]
    e: u8,
}

fn main() {}
