use wire_core::Wire;

#[derive(Wire)]
struct Frame {
    #[wire(pad_to = 0)]
    a: u8,
    #[wire(align = 0)]
    b: u8,
    #[wire(each(align = 4))]
    c: Vec<u8>,
}

fn main() {}
