use wire_core::Wire;

#[derive(Wire)]
#[wire(oneof(tag = u8))]
enum Mode {
    #[wire(tag = 0, varuint)]
    Level(u32),
}

fn main() {}
