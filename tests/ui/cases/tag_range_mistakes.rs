use wire_core::Wire;

#[derive(Wire)]
#[wire(oneof(tag = string))]
enum Kind {
    #[wire(tag = 1..=4, tag = "low")]
    Low(u8),
}

fn main() {}
