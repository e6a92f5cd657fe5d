use wire_core::Wire;

#[derive(Wire)]
#[wire(cascade)]
struct NoOrder(u16);

#[derive(Wire)]
#[wire(advisory)]
struct NoBounds(u16);

fn main() {}
