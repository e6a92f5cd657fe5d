use wire_core::Wire;

const NEXT: u32 = 2;

#[derive(Wire)]
struct Frame {
    #[wire(bits = 7)]
    low: u8,
    #[wire(bits = 1, since = NEXT)]
    is_new: bool,
}

fn main() {}
