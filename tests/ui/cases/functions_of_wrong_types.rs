use wire_core::Wire;

fn parse(_: u16) -> u32 {
    0
}

#[derive(Wire)]
#[wire(decode_only)]
struct Converted(#[wire(via(u8, read = parse))] u32);

#[derive(Wire)]
#[wire(decode_only)]
struct Fallible(#[wire(via(u32, read = u8::try_from))] u8);

fn main() {}
