use wire_core::Wire;

#[derive(Wire)]
struct Frame {
    #[wire(computed = second + 1)]
    first: u8,
    #[wire(computed = size!(bodyy))]
    second: u8,
    #[wire(computed = 1, trailing)]
    third: u8,
}

fn main() {}
