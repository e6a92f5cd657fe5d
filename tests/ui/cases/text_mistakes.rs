use wire_core::Wire;

#[derive(Wire)]
struct Forms {
    #[wire(as = utf_16)]
    slip: String,
    #[wire(as(octal, digits = 0))]
    narrow: u8,
    #[wire(as = utf16, each(be))]
    items: Vec<String>,
}

#[derive(Wire)]
struct Types(#[wire(as = utf16)] u32, #[wire(as = hex)] String);

fn main() {}
