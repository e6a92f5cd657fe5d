use wire_core::Wire;

#[derive(Wire)]
#[wire(oneof(tag = u32))]
enum Kind {
    #[wire(tag = b"IEND")]
    End,
}

fn main() {}
