use wire_core::Wire;

#[derive(Wire)]
#[wire(origin, sized = u32)]
struct Sized(u8);

#[derive(Wire)]
#[wire(origin, oneof(tag = u8))]
enum Choice {
    #[wire(tag = 0)]
    Empty,
}

#[derive(Wire)]
#[wire(origin(first))]
struct Unknown(u8);

fn main() {}
