use wire_core::Wire;

#[derive(Wire)]
#[wire(oneof(tag = u8))]
enum Kind {
    #[wire(tag = 3)]
    Three,
    #[wire(tag = 1..=4)]
    Low(u8),
}

fn main() {}
