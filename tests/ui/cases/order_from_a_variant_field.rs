use wire_core::Wire;

#[derive(Wire)]
#[wire(oneof(tag = u8), big_if = big)]
enum Kind {
    #[wire(tag = 1)]
    Value { big: bool, value: u16 },
}

fn main() {}
