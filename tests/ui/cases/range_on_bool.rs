use wire_core::Wire;

#[derive(Wire)]
struct Frame {
    #[wire(range = 0..=1)]
    on: bool,
}

fn main() {}
