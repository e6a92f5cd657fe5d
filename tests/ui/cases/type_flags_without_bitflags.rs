use wire_core::Wire;

#[derive(Wire)]
#[wire(flags(u8))]
struct Access(u8);

fn main() {}
