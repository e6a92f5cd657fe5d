use wire_core::Wire;

#[derive(Wire)]
struct Frame {
    #[wire(terminator = 0, len = u8)]
    a: String,
    #[wire(terminator = "\n")]
    b: String,
    #[wire(terminator = 0, count = 2)]
    c: String,
}

fn main() {}
