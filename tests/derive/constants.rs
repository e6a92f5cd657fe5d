//! `magic`, on types, variants and fields.

use wire_core::ErrorKind::{BadMagic, NotCanonical};
use wire_core::Wire;

use crate::expect::{PLAIN, STRICT, at, exact, exact_at, reads, unreadable};

#[test]
fn every_kind_of_constant() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(magic(b"RI"), magic(b'F'), magic(0x0102u16), magic(0x0102u16, be), magic(-2i8))]
    #[wire(magic(300u32, varuint), magic(-1i64, varint), magic("a"), magic("b", len = u16be))]
    struct Constants;

    exact(&Constants, "5249 46 0201 0102 fe ac02 01 0161 000162");
}

#[test]
fn a_mismatch_shows_both_values() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(magic(b"OK"))]
    struct File {
        #[wire(magic(1u8), magic("v"))]
        body: u8,
    }

    exact(&File { body: 9 }, "4f4b 01 0176 09");
    unreadable::<File>(PLAIN, "4f0a", BadMagic, r#"File at byte 0: expected the constant "OK", found "O\n""#);
    unreadable::<File>(PLAIN, "4f4b 02", BadMagic, "File.body at byte 2: expected the constant 1, found 2");
    let text = r#"File.body at byte 3: expected the constant "v", found "V""#;
    unreadable::<File>(PLAIN, "4f4b 01 0156 09", BadMagic, text);
}

#[test]
fn a_variant_repeats_its_tag() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(oneof(tag = varuint), ignore_case)]
    enum Action {
        #[wire(tag = 0, magic(0u8))]
        Take(u8),
        #[wire(tag = 1, magic("go"))]
        Go,
    }

    exact(&Action::Take(5), "00 00 05");
    exact(&Action::Go, "01 02 676f");
    reads(PLAIN, "01 02 476f", &Action::Go);
    let text = r#"Action.Go at byte 1: the name "Go" is in another letter case"#;
    unreadable::<Action>(STRICT, "01 02 476f", NotCanonical, text);
    unreadable::<Action>(
        PLAIN,
        "00 01 05",
        BadMagic,
        "Action.Take at byte 1: expected the constant 0, found 1",
    );
}

#[test]
fn a_constant_has_versions_apart_from_its_fields() {
    #[derive(Wire, Debug, PartialEq)]
    struct Marked(#[wire(magic(1u8, until = 3), magic(2u8), since = 2)] u8);

    exact_at(at(1), &Marked(0), "01 02");
    exact_at(at(2), &Marked(9), "01 02 09");
    exact_at(at(3), &Marked(9), "02 09");
}

#[test]
fn a_wrong_number_is_shown_as_the_constant_was_written() {
    #[derive(Wire, Debug)]
    #[wire(magic(0x12_34u16), magic(0x0001u16, be), magic(-0x1i8), magic(b'A'), magic(100u8))]
    struct Header;

    for (bytes, text) in [
        ("1234", "Header at byte 0: expected the constant 0x1234, found 0x3412"),
        ("3412 0002", "Header at byte 2: expected the constant 0x0001, found 0x0002"),
        ("3412 0001 10", "Header at byte 4: expected the constant -0x1, found 0x10"),
        ("3412 0001 ff 0a", "Header at byte 5: expected the constant 0x41, found 0x0a"),
        ("3412 0001 ff 41 65", "Header at byte 6: expected the constant 100, found 101"),
    ] {
        unreadable::<Header>(PLAIN, bytes, BadMagic, text);
    }
}
