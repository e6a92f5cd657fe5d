use wire_core::Wire;

#[derive(Wire)]
struct Plain(u8);

#[derive(Wire)]
struct Run(#[wire(bits)] Plain);

fn main() {}
