use wire_core::Wire;

#[derive(Wire)]
struct Table {
    #[wire(computed = offset!(inline))]
    first: u32,
    #[wire(computed = size!(far))]
    second: u32,
    #[wire(checksum(with = sum, over = inline..=placed))]
    third: u32,
    inline: u8,
    #[wire(pointer = u32)]
    far: u8,
    #[wire(at = first, align = 4)]
    placed: u8,
}

#[derive(Wire)]
struct Pointers {
    offset: u32,
    #[wire(pointer = offset)]
    named: u8,
    #[wire(pointer = varuint)]
    varying: u8,
    #[wire(pointer(u32, signed))]
    odd: u8,
    #[wire(pointer = u32, size = 2)]
    sized: u16,
    #[wire(each(align = 2))]
    aligned: Vec<u8>,
    #[wire(at = offset, null = -1)]
    negative: Option<u8>,
    #[wire(at = offset, trailing)]
    last: u8,
}

#[derive(Wire)]
struct Groups {
    offset: u32,
    #[wire(at(offset, group = 1))]
    kept: u8,
    #[wire(pointer(u32, group = 0))]
    zero: u8,
    #[wire(pointer = u32, group = 1)]
    beside: u8,
}

fn main() {}
