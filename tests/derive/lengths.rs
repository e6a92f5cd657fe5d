//! Lengths with a bias, a null or a terminator, and padding.

use wire_core::ErrorKind::{Invalid, LimitExceeded, NotCanonical, OutOfRange, UnexpectedEnd};
use wire_core::{Config, Limits, Wire};

use crate::expect::{PLAIN, STRICT, decode, exact, reads, unreadable, unwritable};

#[test]
fn a_length_or_a_size_can_count_more_or_less() {
    #[derive(Wire, Debug, PartialEq)]
    struct Frame(#[wire(len(u8, plus = -1))] Vec<u8>, #[wire(sized(u8, plus = 1, max = 2), rest)] String);

    exact(&Frame(vec![7], "ab".into()), "00 07 03 6162");
    unreadable::<Frame>(
        PLAIN,
        "00 07 00",
        OutOfRange,
        "Frame.1 at byte 2: the length is written as 0, but cannot be less than 1",
    );
    unreadable::<Frame>(
        PLAIN,
        "00 07 04",
        LimitExceeded,
        "Frame.1 at byte 2: the length 3 exceeds the field's max of 2",
    );
    unwritable(
        PLAIN,
        &Frame(vec![], "".into()),
        OutOfRange,
        "Frame.0 at byte 0: the length 0 doesn't fit in u8 plus -1",
    );
    unwritable(
        PLAIN,
        &Frame(vec![7], "abc".into()),
        LimitExceeded,
        "Frame.1 at byte 2: the length 3 exceeds the field's max of 2",
    );
}

#[test]
fn null_takes_the_place_of_a_length_a_size_or_a_number() {
    #[derive(Wire, Debug, PartialEq)]
    struct Row<'a>(
        #[wire(null = -1, len = i16be)] Option<&'a str>,
        #[wire(null = 0xff, sized = u8)] Option<u16>,
        #[wire(null = 0, varuint)] Option<u32>,
    );

    exact(&Row(None, None, None), "ffff ff 00");
    exact(&Row(Some(""), Some(1), Some(300)), "0000 02 0100 ac02");
    unreadable::<Row>(PLAIN, "fffe", OutOfRange, "Row.0 at byte 0: the length -2 doesn't fit in usize");
    reads(PLAIN, "ffff ff 8000", &Row(None, None, None));
    unreadable::<Row>(STRICT, "ffff ff 8000", NotCanonical, "Row.2 at byte 3: a varint is padded to 2 bytes");
    let text =
        "Row.2 at byte 3: the value starts with 00, which is its `null`, so it would be read as `None`";
    unwritable(PLAIN, &Row(None, None, Some(0)), Invalid, text);
}

#[test]
fn a_string_runs_up_to_its_terminator_and_cannot_hold_it() {
    #[derive(Wire, Debug, PartialEq)]
    struct Lines<'a>(#[wire(terminator = 0, max = 2)] &'a str, #[wire(terminator = b"aba")] &'a [u8]);

    exact(&Lines("hi", b"b"), "6869 00 62 616261");
    unreadable::<Lines>(
        PLAIN,
        "68",
        UnexpectedEnd,
        "Lines.0 at byte 0: the input ends before the terminator 00",
    );
    unreadable::<Lines>(
        PLAIN,
        "686969",
        LimitExceeded,
        "Lines.0 at byte 0: the length 3 exceeds the field's max of 2",
    );
    let text = "Lines.0 at byte 0: the value holds its terminator 00 at index 1, and would end there";
    unwritable(PLAIN, &Lines("a\0", b""), Invalid, text);
    // Only with the terminator after it does the value come to hold one.
    let text = "Lines.1 at byte 1: the value holds its terminator 61 62 61 at index 0, and would end there";
    unwritable(PLAIN, &Lines("", b"ab"), Invalid, text);
}

#[test]
fn no_item_is_read_that_would_be_written_as_the_terminator() {
    #[derive(Wire, Debug, PartialEq)]
    struct Entry(String, bool);
    #[derive(Wire, Debug, PartialEq)]
    struct Entries(#[wire(terminator = 0)] Vec<Entry>, bool);
    #[derive(Wire, Debug, PartialEq)]
    struct Bools(#[wire(terminator = 1)] Vec<bool>);
    #[derive(Wire, Debug, PartialEq)]
    struct Names(#[wire(terminator = 0, each(null = 9))] Vec<Option<String>>);

    let text = "Entries.0[0].0 at byte 0: the varint 0 is padded to 2 bytes";
    unreadable::<Entries>(PLAIN, "8000 01 00 01", NotCanonical, text);
    reads(PLAIN, "0161 02 00 02", &Entries(vec![Entry("a".into(), true)], true));
    unreadable::<Bools>(PLAIN, "00 02 01", NotCanonical, "Bools.0[1] at byte 1: the bool is 2, not 0 or 1");
    reads(PLAIN, "09 8000", &Names(vec![None]));
}

#[test]
fn a_list_ends_at_an_item_that_would_be_its_terminator() {
    #[derive(Wire, Debug, PartialEq)]
    struct Utf16(#[wire(terminator = 0)] Vec<u16>);
    #[derive(Wire, Debug, PartialEq)]
    struct Line(#[wire(terminator = b"\r\n")] Vec<u8>);
    #[derive(Wire, Debug)]
    struct Nothings(#[wire(terminator = 0)] Vec<()>);

    exact(&Utf16(vec![0x100, 1]), "0001 0100 0000");
    exact(&Line(b"\n\r".into()), "0a 0d 0d0a");
    let text = "Utf16.0[1] at byte 2: the item starts with the terminator 00 00, so the list would end there";
    unwritable(PLAIN, &Utf16(vec![1, 0]), Invalid, text);
    let text = "Line.0[1] at byte 1: the item starts with the terminator 0d 0a, so the list would end there";
    unwritable(PLAIN, &Line([&b"a\r\n"[..], &[b'b'; 40]].concat()), Invalid, text);
    let text = "Nothings.0[0] at byte 0: the item has no bytes, so a reader could not tell it from the end of the list";
    unwritable(PLAIN, &Nothings(vec![()]), Invalid, text);
    assert_eq!(decode::<Nothings>(PLAIN, "01").unwrap_err().kind(), LimitExceeded);

    let small = Config::new().with_limits(Limits::new().with_heap(64));
    assert_eq!(decode::<Utf16>(small, &"01".repeat(200)).unwrap_err().kind(), LimitExceeded);
}

#[test]
fn padding_is_written_as_zeros_and_only_strict_mode_reads_it() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(align = 4)]
    struct Entry(#[wire(terminator = 0, pad_to = 3)] String, #[wire(align = 2)] u16);

    exact(&(9_u8, Entry("a".into(), 1)), "09 610000 00 0100 0000");
    reads(PLAIN, "6100ff ff 0100 ffff", &Entry("a".into(), 1));
    for (bytes, place) in [
        ("6100ff 00 0100 0000", "Entry.0 at byte 2"),
        ("610000 ff 0100 0000", "Entry.1 at byte 3"),
        ("610000 00 0100 00ff", "Entry at byte 7"),
    ] {
        unreadable::<Entry>(STRICT, bytes, NotCanonical, &format!("{place}: the padding isn't zeros"));
    }
    unwritable(
        PLAIN,
        &Entry("abcd".into(), 1),
        OutOfRange,
        "Entry.0 at byte 0: the value takes 5 bytes, but `pad_to` allows 3",
    );
}

#[test]
fn a_value_that_runs_to_the_end_must_fill_its_padding() {
    #[derive(Wire, Debug, PartialEq)]
    struct Code(#[wire(rest, pad_to = 2)] String, u8);

    exact(&Code("ab".into(), 7), "6162 07");
    assert_eq!(PLAIN.to_vec(&Code("a".into(), 7)).unwrap_err().kind(), Invalid);
}

#[test]
fn a_terminated_value_may_fill_its_width() {
    #[derive(Wire, Debug, PartialEq)]
    struct Lump(#[wire(terminator = 0, pad_to = 8)] String, u8);
    #[derive(Wire, Debug, PartialEq)]
    #[wire(be)]
    struct Wide(#[wire(terminator = 0, pad_to = 4)] Vec<u16>, u8);
    #[derive(Wire, Debug, PartialEq)]
    struct Short(#[wire(terminator = 0, pad_to = 2, max = 1)] String);

    exact(&Lump("BRICK512".into(), 0), "425249434b353132 00");
    exact(&Lump("BRICK51".into(), 7), "425249434b353100 07");
    exact(&Wide(vec![1, 2], 7), "0001 0002 07");
    exact(&Wide(vec![1], 7), "0001 0000 07");
    exact(&Short("a".into()), "6100");
    assert_eq!(PLAIN.to_vec(&Short("ab".into())).unwrap_err().kind(), LimitExceeded);
    assert_eq!(decode::<Short>(PLAIN, "6162").unwrap_err().kind(), LimitExceeded);
}

#[test]
fn a_suffix_gives_the_width_of_a_terminator_after_structs() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(be, transparent)]
    struct Id(u16);
    #[derive(Wire, Debug, PartialEq)]
    #[wire(be)]
    struct Ids(#[wire(terminator = 0u16)] Vec<Id>, #[wire(terminator = 1u16)] Vec<Id>);
    #[derive(Wire, Debug, PartialEq)]
    struct ByByte(#[wire(terminator = 0u8)] Vec<Id>);

    exact(&Ids(vec![Id(5)], vec![Id(0x100)]), "0005 0000 0100 0001");
    exact(&ByByte(vec![Id(0x105)]), "0105 00");
    assert_eq!(PLAIN.to_vec(&ByByte(vec![Id(5)])).unwrap_err().kind(), Invalid);
}
