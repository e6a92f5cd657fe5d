use wire_core::Wire;

const OFF: u32 = 256;

#[derive(Wire)]
#[wire(oneof(tag = u8))]
enum Mode {
    #[wire(tag = OFF)]
    Off,
}

fn main() {}
