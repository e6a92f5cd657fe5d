use wire_core::Wire;

#[derive(Wire)]
struct Temps {
    #[wire(temp(len: u8))]
    first: u8,
    #[wire(temp(first: u8 = 1))]
    second: u8,
}

#[derive(Wire)]
struct Shapes {
    #[wire(temp)]
    habit: u8,
    #[wire(temp(count: u8 = 1, skip))]
    skipped: u8,
    #[wire(reserved = 0)]
    empty: u8,
    #[wire(reserved(2, bits = 3))]
    both: u8,
    #[wire(align(4, after))]
    no_origin: u8,
}

#[derive(Wire)]
#[wire(oneof(tag = u8))]
enum Early {
    #[wire(other)]
    Other(#[wire(reserved = 1)] u8),
}

#[derive(Wire)]
struct Loose(#[wire(range = 1..5, advisory)] u8);

fn main() {}
