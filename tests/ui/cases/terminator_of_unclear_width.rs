use wire_core::Wire;

#[derive(Wire)]
#[wire(be, transparent)]
struct Id(u16);

#[derive(Wire)]
#[wire(be)]
struct Ids(#[wire(terminator = 0)] Vec<Id>);

#[derive(Wire)]
struct Numbers(#[wire(terminator = 0u8)] Vec<u16>);

fn main() {}
