use wire_core::Wire;

#[derive(Wire)]
#[wire(transparent)]
struct Pair(u8, u8);

fn main() {}
