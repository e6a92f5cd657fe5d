use wire_core::Wire;

#[derive(Wire)]
#[wire(big, import(width: u8))]
struct Frame {
    #[wire(calc = b.len(), assert(a > 0))]
    a: u32,
    #[wire(until = |b| *b == 0, args(1))]
    b: Vec<u8>,
    #[wire(pad_before = 2, align_after = 4, pad_size_to = 8)]
    c: u8,
    #[wire(seek_before = 4, parse_with = parse, is_big = true)]
    d: u8,
}

fn main() {}
