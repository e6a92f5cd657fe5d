use wire_core::Wire;

#[derive(Wire)]
#[wire(oneof(tag = [u8; 9]))]
enum Kind {
    #[wire(tag = b"123456789")]
    End,
}

fn main() {}
