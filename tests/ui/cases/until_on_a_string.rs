use wire_core::Wire;

#[derive(Wire)]
struct Line(#[wire(until = |byte| *byte == 0)] String);

fn main() {}
