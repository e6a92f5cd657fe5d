use wire_core::Wire;

#[derive(Wire)]
#[wire(oneof(tag = [u8; 4]))]
enum Kind {
    #[wire(tag = b"END")]
    End,
    #[wire(tag = 1)]
    One,
}

fn main() {}
