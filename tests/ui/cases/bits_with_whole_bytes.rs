use wire_core::Wire;

#[derive(Wire)]
struct Frame {
    #[wire(bits = 8, optional)]
    a: Option<u8>,
    #[wire(each(bits = 1))]
    b: [bool; 8],
}

fn main() {}
