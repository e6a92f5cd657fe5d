#[derive(wire_core::Wire)]
#[wire(visit)]
struct Id(u8);

#[derive(wire_core::Wire)]
#[wire(visit)]
struct Message {
    #[wire(visit(via = Id))]
    id: u8,
}

fn main() {}
