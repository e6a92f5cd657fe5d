use wire_core::Wire;

const OLD: u8 = 1;
const NEW: u8 = 2;

#[derive(Wire)]
#[wire(oneof(tag = u8))]
enum Mode {
    #[wire(tag = OLD, tag = NEW)]
    Off,
}

fn main() {}
