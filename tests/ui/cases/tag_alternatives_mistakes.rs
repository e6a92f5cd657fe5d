use wire_core::Wire;

const A: u8 = 1;
const B: u8 = 2;

#[derive(Wire)]
#[wire(oneof(tag = u8))]
enum Constants {
    #[wire(tag = A | B)]
    Either(u8),
}

#[derive(Wire)]
#[wire(oneof(tag = u8))]
enum NoField {
    #[wire(tag = 1 | 2)]
    Either,
}

#[derive(Wire)]
#[wire(oneof(tag = u8))]
enum Overlap {
    #[wire(tag = 1 | 2)]
    Either(u8),
    #[wire(tag = 2)]
    Two,
}

#[derive(Wire)]
struct Elsewhere(#[wire(range = 1..=2 | 4)] u8, #[wire(terminator = 0 | 10)] String);

fn main() {}
