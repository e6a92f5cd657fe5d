use wire_core::Wire;

#[derive(Wire)]
struct Frame {
    #[wire(terminator = 256)]
    name: String,
}

fn main() {}
