//! Translations from `docs/binrw-and-deku.md` that are easy to get wrong. The bytes are those that binrw 0.15.2 or
//! deku 0.20.3 read and wrote for the attributes named in each comment.

use wire_core::{Wire, from_slice};

use crate::expect::{PLAIN, both_ways, exact, reads};

/// binrw's `big` on the outer type and `little` on `Own`.
#[test]
fn a_byte_order_that_is_handed_down_is_cascade() {
    #[derive(Wire, Debug, PartialEq)]
    struct Inner(u16);
    #[derive(Wire, Debug, PartialEq)]
    struct Middle(Inner);
    #[derive(Wire, Debug, PartialEq)]
    #[wire(le, cascade)]
    struct Own(Inner);
    #[derive(Wire, Debug, PartialEq)]
    #[wire(be, cascade)]
    struct Outer(u16, Middle, Own);

    exact(&Outer(1, Middle(Inner(2)), Own(Inner(3))), "0001 0002 0300");
}

/// binrw's `big, magic = 0x0102u16` on a field.
#[test]
fn a_fields_byte_order_is_repeated_for_its_constant() {
    #[derive(Wire, Debug, PartialEq)]
    struct Marked(#[wire(be, magic(0x0102u16, be))] u16);

    exact(&Marked(7), "0102 0007");
}

/// deku's `bytes = 3` and `bytes = 6`, in a type of each `endian`.
#[test]
fn a_width_in_bytes_is_a_form() {
    #[derive(Wire, Debug, PartialEq)]
    struct Little(#[wire(as = u24)] u32, #[wire(as = u48)] u64);
    #[derive(Wire, Debug, PartialEq)]
    #[wire(be)]
    struct Big(#[wire(as = u24)] u32, #[wire(as = u48)] u64);

    exact(&Little(0x03_0201, 0x0605_0403_0201), "010203 010203040506");
    exact(&Big(0x01_0203, 0x0102_0304_0506), "010203 010203040506");
}

/// deku's `bits = 4` and `bits = 12`: in a big-endian type, and in a little-endian one with `bit_order = "lsb"`.
#[test]
fn wide_bit_fields_agree_where_the_bit_order_goes_with_the_byte_order() {
    #[derive(Wire, Debug, PartialEq)]
    struct High(#[wire(bits = 4)] u8, #[wire(bits = 12)] u16);
    #[derive(Wire, Debug, PartialEq)]
    #[wire(lsb_first)]
    struct Low(#[wire(bits = 4)] u8, #[wire(bits = 12)] u16);

    exact(&High(1, 0x234), "1234");
    exact(&Low(2, 0x341), "1234");
}

/// binrw's `br(calc = a * 2)` with `bw(ignore)`, and its `bw(calc = a * 2)`.
#[test]
fn calc_is_a_default_for_reading_and_computed_for_writing() {
    #[derive(Wire, Debug, PartialEq)]
    struct Read {
        a: u8,
        #[wire(skip, default = a * 2)]
        double: u8,
        last: u8,
    }
    #[derive(Wire, Debug, PartialEq)]
    struct Written {
        a: u8,
        #[wire(computed = a * 2)]
        double: u8,
        last: u8,
    }

    exact(&Read { a: 3, double: 6, last: 7 }, "03 07");
    exact(&Written { a: 3, double: 6, last: 9 }, "03 06 09");
}

/// binrw's `helpers::until` a zero, which reads these bytes as `[5, 0]`.
#[test]
fn until_is_a_terminator_that_the_list_does_not_hold() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(be)]
    struct Words(#[wire(terminator = 0)] Vec<u16>);

    exact(&Words(vec![5]), "0005 0000");
    assert!(PLAIN.to_vec(&Words(vec![5, 0])).is_err());
}

/// binrw's `try`, which reads `01 02` as `None` too.
#[test]
fn try_is_trailing_only_where_the_input_ends_before_the_field() {
    #[derive(Wire, Debug, PartialEq)]
    struct Tail(u8, #[wire(trailing, some)] Option<u16>);

    both_ways(PLAIN, &Tail(1, None), "01");
    both_ways(PLAIN, &Tail(1, Some(2)), "01 0200");
    assert!(from_slice::<Tail>(&[1, 2]).is_err());
}

/// binrw's `align_before = 4` on the second field of a struct that starts at the offset 1.
#[test]
fn alignment_from_the_start_of_the_input_goes_in_the_outermost_struct() {
    #[derive(Wire, Debug, PartialEq)]
    struct Flattened(u8, u8, #[wire(align = 4)] u8);

    exact(&Flattened(9, 1, 2), "09 01 0000 02");
}

/// binrw's `pad_before = 2` and `pad_after = 1`, and deku's `pad_bytes_before` and `pad_bytes_after`.
#[test]
fn reserved_bytes_are_a_padded_unit() {
    #[derive(Wire, Debug, PartialEq)]
    struct Spaced(#[wire(pad_to = 2)] (), u8, u8, #[wire(pad_to = 1)] ());

    exact(&Spaced((), 1, 2, ()), "0000 01 02 00");
    reads(PLAIN, "ffff 01 02 ff", &Spaced((), 1, 2, ()));
}

/// deku's `id_pat = "1 | 4..=5"`.
#[test]
fn a_pattern_of_ids_is_a_tag_with_alternatives() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(oneof(tag = u8))]
    enum Report {
        #[wire(tag = 1 | 4..=5)]
        Known(u8, u8),
    }

    exact(&Report::Known(4, 7), "04 07");
}
