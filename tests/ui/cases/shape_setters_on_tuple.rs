use wire_core::Wire;

#[derive(Wire)]
#[wire(setters)]
struct Pair(u8, u8);

fn main() {}
