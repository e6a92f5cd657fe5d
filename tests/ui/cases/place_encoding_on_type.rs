use wire_core::Wire;

#[derive(Wire)]
#[wire(varuint)]
struct Id(u32);

fn main() {}
