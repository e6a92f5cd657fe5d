//! Tags that are bytes or ranges, sizes on variants, and constants by name.

use wire_core::ErrorKind::{BadMagic, NotInVersion, OutOfRange, TrailingBytes, UnknownValue};
use wire_core::Wire;

use crate::expect::{PLAIN, STRICT, at, exact, exact_at, unreadable, unwritable};

#[test]
fn an_unknown_tag_of_bytes_shows_as_bytes() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(oneof(tag = [u8; 3]))]
    enum Closed {
        #[wire(tag = b"\xffID")]
        Id,
    }
    #[derive(Wire, Debug, PartialEq)]
    #[wire(oneof(tag = [u8; 8]))]
    enum Open {
        #[wire(other)]
        Other([u8; 8]),
    }

    exact(&Closed::Id, "ff4944");
    unreadable::<Closed>(PLAIN, "414200", UnknownValue, r#"Closed at byte 0: unknown Closed tag b"AB\x00""#);
    exact(&Open::Other(*b"\xffbcdefgh"), "ff62636465666768");
    unreadable::<Open>(
        STRICT,
        "6162636465666768",
        UnknownValue,
        r#"Open at byte 0: unknown Open tag b"abcdefgh""#,
    );
}

#[test]
fn a_variant_keeps_a_tag_from_its_range() {
    const FIRST: u8 = 0xe0;
    #[derive(Wire, Debug, PartialEq)]
    #[wire(oneof(tag = u8))]
    enum Item {
        #[wire(tag = ..0x80)]
        Small(u8),
        #[wire(tag = FIRST.., since = 2)]
        Negative { tag: u8, scale: u8 },
    }

    exact_at(at(1).with_strict(true), &Item::Small(0x7f), "7f");
    exact_at(at(2), &Item::Negative { tag: 0xff, scale: 1 }, "ff 01");
    unreadable::<Item>(at(2), "80", UnknownValue, "Item at byte 0: unknown Item tag 128 at version 2");
    unreadable::<Item>(at(1), "ff 01", UnknownValue, "Item at byte 0: unknown Item tag 255 at version 1");
    let text = "Item.Small at byte 0: the tag 128 is outside the variant's range ..=127";
    unwritable(at(1), &Item::Small(0x80), OutOfRange, text);
    let text = "Item.Negative at byte 0: version 1 lacks `Negative`, which exists since 2";
    unwritable(at(1), &Item::Negative { tag: 0xff, scale: 1 }, NotInVersion, text);
}

#[test]
fn the_fields_of_a_sized_variant_must_fill_it() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(oneof(tag = u8))]
    enum Option {
        #[wire(tag = 1)]
        Nothing,
        #[wire(tag = 2, sized(u8, plus = 2))]
        Segment(#[wire(be)] u16),
        #[wire(other, sized(u8, plus = 2))]
        Other(u8, #[wire(rest)] Vec<u8>),
    }

    exact(&[Option::Nothing, Option::Segment(1460), Option::Other(9, vec![7])], "01 020405b4 090307");
    unreadable::<Option>(
        PLAIN,
        "020505b400",
        TrailingBytes,
        "Option.Segment at byte 4: 1 byte left over after the last field",
    );
    let text = "Option.Other at byte 1: the length 254 doesn't fit in u8 plus 2";
    unwritable(PLAIN, &Option::Other(9, vec![0; 254]), OutOfRange, text);
}

#[test]
fn magic_takes_a_constant_of_any_kind() {
    const BYTES: &[u8] = b"ab";
    const NAME: &str = "c";
    #[derive(Wire, Debug, PartialEq)]
    #[wire(magic(BYTES), magic(NAME), magic(Self::VERSION + 1, as = u24be), magic([0xff_u8; 2]))]
    struct File;

    impl File {
        const VERSION: u32 = 1;
    }

    exact(&File, "6162 0163 000002 ffff");
    unreadable::<File>(
        PLAIN,
        "6162 0163 000003 ffff",
        BadMagic,
        "File at byte 4: expected the constant 2, found 3",
    );
}

#[test]
fn a_bar_in_a_tag_gives_alternatives() {
    const LOW: u8 = 0x10;
    const HIGH: u8 = 0x20;

    #[derive(Wire, Debug, PartialEq)]
    #[wire(oneof(tag = u8))]
    enum Kind {
        #[wire(tag = 1 | 2)]
        Small(u8),
        #[wire(tag = 4..=5 | 8)]
        Large(u8),
        #[wire(tag = LOW, tag = HIGH)]
        Either(u8),
        #[wire(tag = (LOW | HIGH))]
        Both,
    }

    let known: Vec<_> = (0..=255).filter_map(|tag| wire_core::from_slice::<Kind>(&[tag]).ok()).collect();
    let (small, large, either) = (Kind::Small, Kind::Large, Kind::Either);
    assert_eq!(known, [small(1), small(2), large(4), large(5), large(8), either(16), either(32), Kind::Both]);
    exact(&known, "08 01 02 04 05 08 10 20 30");
    assert_eq!(PLAIN.to_vec(&Kind::Small(3)).unwrap_err().kind(), OutOfRange);
    assert_eq!(PLAIN.to_vec(&Kind::Large(6)).unwrap_err().kind(), OutOfRange);
}
