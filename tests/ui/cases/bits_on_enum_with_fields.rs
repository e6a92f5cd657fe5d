use wire_core::Wire;

#[derive(Wire)]
#[wire(oneof(tag = u8))]
enum Body {
    #[wire(tag = 1)]
    Level(u8),
}

#[derive(Wire)]
struct Frame {
    #[wire(bits = 8)]
    body: Body,
}

fn main() {}
