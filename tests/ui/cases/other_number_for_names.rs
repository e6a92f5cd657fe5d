use wire_core::Wire;

#[derive(Wire)]
#[wire(oneof(tag = string))]
enum Mode {
    #[wire(other)]
    Unknown(u32),
}

fn main() {}
