use wire_core::Wire;

#[derive(Wire)]
struct Frame {
    #[wire(range = 5..5)]
    a: u8,
    #[wire(range = ..)]
    b: u8,
    #[wire(range = 5)]
    c: u8,
}

fn main() {}
