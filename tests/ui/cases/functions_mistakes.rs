use wire_core::Wire;

#[derive(Wire)]
struct Halves {
    #[wire(with(read = parse))]
    unwritten: u8,
    #[wire(via(u8, write = |value| *value))]
    unread: u8,
    #[wire(via(u8, read = parse, try_read = parse, write = print))]
    twice: u8,
    #[wire(read = parse)]
    bare: u8,
}

#[derive(Wire)]
#[wire(via = u8)]
struct Whole(#[wire(varuint)] u32);

#[derive(Wire)]
struct Lists {
    #[wire(count = index!())]
    outside: Vec<u8>,
    #[wire(each(until = { let mut seen = 0; move |_| { seen += 1; seen > 1 } }))]
    nested: Vec<Vec<u8>>,
    #[wire(until = |item| *item == 0, len = u8)]
    both: Vec<u8>,
}

fn main() {}
