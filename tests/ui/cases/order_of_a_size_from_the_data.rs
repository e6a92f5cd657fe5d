use wire_core::Wire;

#[derive(Wire)]
#[wire(context(big: bool), big_if = big, sized = u16)]
struct Frame {
    kind: u16,
}

fn main() {}
