use wire_core::Wire;

#[derive(Wire)]
#[wire(oneof(tag = u8))]
enum Mode {
    #[wire(other)]
    Unknown(u8),
    #[wire(other)]
    Future(u8),
}

fn main() {}
