use wire_core::Wire;

#[derive(Wire)]
#[wire(context(width: u8 = 1, height: u8))]
struct Image(#[wire(count = width * height)] Vec<u8>);

fn main() {}
