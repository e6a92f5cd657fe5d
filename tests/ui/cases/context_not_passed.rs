use wire_core::Wire;

#[derive(Wire)]
#[wire(context(width: u8))]
struct Row(#[wire(count = width)] Vec<u8>);

#[derive(Wire)]
struct Frame {
    row: Row,
}

fn main() {}
