use wire_core::Wire;

#[derive(Wire)]
#[wire(oneof(tag = u8))]
enum Mode {
    #[wire(tag = 0)]
    Fixed(#[wire(bits = 7)] u8),
}

#[derive(Wire)]
struct Setting(#[wire(bits = 2)] Mode);

fn main() {}
