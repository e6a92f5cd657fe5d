use wire_core::Wire;

#[derive(Wire)]
#[wire(flags(u8))]
struct Access(#[wire(varuint)] u32);

fn main() {}
