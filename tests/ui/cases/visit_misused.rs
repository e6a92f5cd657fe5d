#[derive(wire_core::Wire)]
struct Unvisited {
    #[wire(visit(skip))]
    id: u8,
}

#[derive(wire_core::Wire)]
#[wire(visit)]
struct Visited {
    #[wire(visit)]
    bare: u8,
    #[wire(visit(skip), visit(via = u16, when = *bare == 0))]
    shadowed: u8,
    #[wire(visit(skip, when = self.bare == 0))]
    receiver: u8,
}

fn main() {}
