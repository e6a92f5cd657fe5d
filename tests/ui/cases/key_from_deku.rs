use wire_core::Wire;

#[derive(Wire)]
#[wire(endian = "big", ctx = "width: u8")]
struct Frame {
    #[wire(bytes = 3, assert = "*a > 0")]
    a: u32,
    #[wire(until = "|byte: &u8| *byte == 0")]
    b: Vec<u8>,
    #[wire(map = "convert", update = "self.b.len()")]
    c: u8,
    #[wire(read_all)]
    d: Vec<u8>,
}

#[derive(Wire)]
#[wire(id_type = "u8")]
enum Kind {
    #[wire(id_pat = "2..=9")]
    Low(u8),
    #[wire(default)]
    Rest,
}

fn main() {}
