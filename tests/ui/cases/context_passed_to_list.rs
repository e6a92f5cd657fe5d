use wire_core::Wire;

#[derive(Wire)]
#[wire(context(width: u8))]
struct Row(#[wire(count = width)] Vec<u8>);

#[derive(Wire)]
struct Frame {
    #[wire(pass(2))]
    rows: Vec<Row>,
}

fn main() {}
