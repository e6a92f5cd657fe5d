//! `fixed_size`, `fixed_bits` and `max_size`.

use wire_core::{Wire, encoded_len, fixed_bits, fixed_size, max_size};

#[derive(Wire)]
#[wire(oneof(tag = u8))]
enum Shape {
    #[wire(tag = 0)]
    Square(u16),
    #[wire(tag = 1)]
    Line(u8, u8),
}

#[test]
fn a_constant_size_sizes_an_array() {
    #[derive(Wire)]
    #[wire(bits)]
    struct Nibble(#[wire(bits = 4)] u8);

    #[derive(Wire)]
    #[wire(magic(b"AB"), align = 8)]
    struct Header(
        #[wire(reserved = 1, as = u24)] u32,
        #[wire(bits)] Nibble,
        #[wire(each(bits = 1))] [bool; 4],
        #[wire(terminator = 0, pad_to = 5)] String,
        #[wire(as(octal, digits = 3))] u8,
        #[wire(align = 4)] [Shape; 2],
    );

    let header = Header(1, Nibble(2), [true; 4], "a".into(), 3, [Shape::Square(1), Shape::Line(2, 3)]);
    assert_eq!([0_u8; fixed_size::<Header>()].len(), 24);
    assert_eq!(encoded_len(&header), Ok(24));
    assert_eq!((fixed_bits::<Nibble>(), fixed_size::<Nibble>(), fixed_size::<(Nibble, Nibble)>()), (4, 1, 2));
}

#[test]
fn the_greatest_size_is_reached() {
    #[derive(Wire)]
    #[wire(sized = varuint)]
    struct Bounded {
        #[wire(varint)]
        number: i64,
        #[wire(len = u8)]
        name: String,
        #[wire(optional, max = 2)]
        shapes: Option<Vec<Shape>>,
        #[wire(when = *number < 0)]
        extra: u32,
    }

    let shapes = Some(vec![Shape::Square(0), Shape::Square(0)]);
    let largest = Bounded { number: i64::MIN, name: "a".repeat(255), shapes, extra: 0 };
    assert_eq!(max_size::<Bounded>(), 2 + 10 + 256 + 8 + 4);
    assert_eq!(encoded_len(&largest), Ok(max_size::<Bounded>()));
}
