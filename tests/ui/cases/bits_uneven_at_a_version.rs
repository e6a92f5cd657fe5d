use wire_core::Wire;

#[derive(Wire)]
struct Frame {
    #[wire(bits = 7)]
    low: u8,
    #[wire(bits = 1, since = 2)]
    is_new: bool,
}

fn main() {}
