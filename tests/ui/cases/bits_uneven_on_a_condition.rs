use wire_core::Wire;

#[derive(Wire)]
struct Frame {
    #[wire(bits = 4)]
    kind: u8,
    #[wire(bits = 4, when = *kind == 1)]
    extra: u8,
}

fn main() {}
