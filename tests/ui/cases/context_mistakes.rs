use wire_core::Wire;

#[derive(Wire)]
#[wire(context(width: u8))]
struct Frame {
    width: u8,
    #[wire(pass(1), varuint)]
    a: u32,
    #[wire(key(pass(1)), value(pass(2)))]
    b: Vec<(u8, u8)>,
}

fn main() {}
