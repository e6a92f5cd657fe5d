use wire_core::Wire;

#[derive(Wire)]
struct Frame {
    #[wire(size = later)]
    a: u8,
    later: u8,
    #[wire(size = 1, trailing)]
    b: u8,
}

fn main() {}
