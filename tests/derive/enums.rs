//! Enums: `oneof`, `tag`, `other` and `ignore_case`.

use wire_core::ErrorKind::{Invalid, InvalidUtf8, NotCanonical, OutOfRange, UnexpectedEnd, UnknownValue};
use wire_core::{Blob, Str, Wire};

use crate::expect::{PLAIN, STRICT, both_ways, exact, reads, unreadable, unwritable};

#[derive(Wire, Debug, PartialEq)]
#[wire(oneof(tag = u16be))]
enum Shape {
    #[wire(tag = 9)]
    Unit,
    #[wire(tag = 0x100)]
    Newtype(u16),
    #[wire(tag = b'T')]
    Tuple(u8, #[wire(varint)] i32),
    #[wire(tag = 0)]
    Named {
        len: u8,
        #[wire(count = len)]
        text: String,
    },
}

#[test]
fn variants_of_every_shape() {
    exact(&Shape::Unit, "0009");
    exact(&Shape::Newtype(1), "0100 0100");
    exact(&Shape::Tuple(1, -1), "0054 01 01");
    exact(&Shape::Named { len: 1, text: "a".into() }, "0000 01 61");
}

#[test]
fn errors_name_the_variant() {
    unreadable::<Shape>(PLAIN, "00", UnexpectedEnd, "Shape at byte 0: 2 bytes needed, 1 left");
    unreadable::<Shape>(PLAIN, "0001", UnknownValue, "Shape at byte 0: unknown Shape tag 1");
    unreadable::<Shape>(PLAIN, "0100", UnexpectedEnd, "Shape.Newtype at byte 2: 2 bytes needed, 0 left");
    unreadable::<Shape>(PLAIN, "0054 01", UnexpectedEnd, "Shape.Tuple.1 at byte 3: 1 byte needed, 0 left");
    unreadable::<Shape>(PLAIN, "0000", UnexpectedEnd, "Shape.Named.len at byte 2: 1 byte needed, 0 left");
}

#[test]
fn negative_and_extreme_tags() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(oneof(tag = varint))]
    enum Signed {
        #[wire(tag = -1)]
        Undefined,
        #[wire(tag = -2_147_483_648)]
        Least,
    }
    #[derive(Wire, Debug, PartialEq)]
    #[wire(oneof(tag = u64))]
    enum Wide {
        #[wire(tag = 0xffff_ffff_ffff_ffff)]
        Most,
        #[wire(tag = 1 << 31)]
        Bit31,
        #[wire(tag = (1 << 40) + 1)]
        Bit40,
    }

    exact(&[Signed::Undefined, Signed::Least], "01 ffffffff0f");
    exact(&[Wide::Most, Wide::Bit31, Wide::Bit40], "ffffffffffffffff 0000008000000000 0100000000010000");
}

#[test]
fn constants_as_tags() {
    const BASE: u16 = 10;
    const NAME: &str = "a";
    #[derive(Wire, Debug, PartialEq)]
    #[wire(oneof(tag = u8))]
    enum Numbered {
        #[wire(tag = BASE)]
        A,
        #[wire(tag = BASE + 1)]
        B,
        #[wire(tag = Self::LAST)]
        C,
    }
    impl Numbered {
        const LAST: u8 = u8::MAX;
    }
    #[derive(Wire, Debug, PartialEq)]
    #[wire(oneof(tag = string))]
    enum Named {
        #[wire(tag = NAME)]
        A,
        #[wire(tag = concat!("b", "c"))]
        B,
    }

    exact(&[Numbered::A, Numbered::B, Numbered::C], "0a 0b ff");
    exact(&[Named::A, Named::B], "01 61 02 6263");
}

#[test]
fn discriminants_as_tags() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(oneof(tag = i8))]
    #[repr(i16)]
    enum Mode {
        Off = -1,
        Level(u8) = 1 << 2,
        #[wire(tag = 7)]
        Renumbered = 300,
    }
    #[derive(Wire, Debug, PartialEq)]
    #[wire(oneof(tag = u8))]
    enum Both {
        #[wire(tag = "a")]
        A = 3,
    }
    #[derive(Wire, Debug, PartialEq)]
    struct Twice(Both, #[wire(oneof(tag = string))] Both);

    exact(&[Mode::Off, Mode::Level(9), Mode::Renumbered], "ff 04 09 07");
    exact(&Twice(Both::A, Both::A), "03 01 61");
}

#[test]
fn an_enum_with_no_variants_reads_nothing() {
    #[derive(Wire, Debug)]
    #[wire(oneof(tag = u8), validate = is_valid)]
    enum Never {}

    fn is_valid(never: &Never) -> Result<(), &'static str> {
        match *never {}
    }

    unreadable::<Never>(PLAIN, "00", UnknownValue, "Never at byte 0: unknown Never tag 0");
}

#[test]
fn other_keeps_an_unknown_number_and_what_follows() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(oneof(tag = varint))]
    enum Record {
        #[wire(other)]
        Unknown {
            tag: u8,
            #[wire(rest)]
            body: Blob,
        },
        #[wire(tag = 1)]
        Known(u8),
    }

    exact(&Record::Known(5), "02 05");
    both_ways(PLAIN, &Record::Unknown { tag: 2, body: [5, 6].into() }, "04 0506");
    unreadable::<Record>(STRICT, "04", UnknownValue, "Record at byte 0: unknown Record tag 2");
    unreadable::<Record>(PLAIN, "01", OutOfRange, "Record at byte 0: the value -1 doesn't fit in u8");
}

#[test]
fn names_are_exact_unless_case_is_ignored() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(oneof(tag = string))]
    enum Exact {
        #[wire(tag = "on")]
        On(u8),
        #[wire(tag = "")]
        Blank,
    }
    #[derive(Wire, Debug, PartialEq)]
    #[wire(oneof(tag = string), ignore_case)]
    enum Loose {
        #[wire(tag = "On")]
        On(u8),
        #[wire(other)]
        Other(String),
    }

    exact(&[Exact::On(1), Exact::Blank], "02 6f6e 01 00");
    unreadable::<Exact>(PLAIN, "02 4f6e 01", UnknownValue, r#"Exact at byte 0: unknown Exact tag "On""#);
    exact(&[Loose::On(1), Loose::Other("Off".into())], "02 4f6e 01 03 4f6666");
    reads(PLAIN, "02 6f4e 01", &Loose::On(1));
    let text = r#"Loose at byte 0: the name "oN" is in another letter case"#;
    unreadable::<Loose>(STRICT, "02 6f4e 01", NotCanonical, text);
    unreadable::<Loose>(STRICT, "01 78", UnknownValue, r#"Loose at byte 0: unknown Loose tag "x""#);
    unreadable::<Loose>(PLAIN, "01 ff", InvalidUtf8, "Loose at byte 1: the string isn't UTF-8");
}

#[derive(Wire, Debug, PartialEq)]
#[wire(oneof(tag = u8))]
enum Easing {
    #[wire(tag = 1, tag = "in")]
    In,
    #[wire(other(int))]
    Number(i32),
    #[wire(other(string))]
    Name(Str),
}

#[derive(Wire, Debug, PartialEq)]
struct Places {
    own: Easing,
    #[wire(oneof(tag = string))]
    named: Easing,
    #[wire(each(oneof(tag = varint)))]
    many: Vec<Easing>,
}

#[test]
fn other_with_a_tag_and_no_field_drops_unknown_tags() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(oneof(tag = u8))]
    enum Sky {
        Rain = 1,
        #[wire(other)]
        Unknown = 15,
    }

    #[derive(Wire, Debug, PartialEq)]
    struct Days(#[wire(bits = 4)] Sky, #[wire(bits = 4)] Sky);

    exact(&[Sky::Rain, Sky::Unknown], "01 0f");
    both_ways(STRICT, &Sky::Unknown, "0f");
    reads(PLAIN, "09", &Sky::Unknown);
    reads(PLAIN, "91", &Days(Sky::Unknown, Sky::Rain));
    unreadable::<Sky>(STRICT, "09", UnknownValue, "Sky at byte 0: unknown Sky tag 9");

    #[derive(Wire, Debug, PartialEq)]
    #[wire(oneof(tag = string), ignore_case)]
    enum Order {
        #[wire(tag = "go")]
        Go(u8),
        #[wire(other, tag = "?", magic(0u8))]
        Unknown,
    }

    exact(&Order::Unknown, "013f 00");
    reads(PLAIN, "02474f 07  026e6f 00", &[Order::Go(7), Order::Unknown]);
}

#[test]
fn a_field_chooses_another_form_of_tag() {
    exact(&Places { own: Easing::In, named: Easing::In, many: vec![Easing::In] }, "01 02 696e 01 02");
    let named = Easing::Name(Str::from_wire_bytes(&[0xff]));
    exact(&Places { own: Easing::Number(200), named, many: vec![Easing::Number(-1)] }, "c8 01 ff 01 01");
}

#[test]
fn an_unknown_value_must_fit_where_it_is_written() {
    let places = |own, named| Places { own, named, many: vec![] };
    let text = "Places.own at byte 0: the value 256 doesn't fit in u8";
    unwritable(PLAIN, &places(Easing::Number(256), Easing::In), OutOfRange, text);
    let text = "Places.own.Name at byte 0: the value is unknown, so it has no number to be written as here";
    unwritable(PLAIN, &places(Easing::Name("x".into()), Easing::In), UnknownValue, text);
    let text = "Places.named.Number at byte 1: the value is unknown, so it has no name to be written as here";
    unwritable(PLAIN, &places(Easing::In, Easing::Number(2)), UnknownValue, text);
}

#[test]
fn validate_sees_every_variant() {
    fn is_small(size: &Size) -> Result<(), &'static str> {
        if matches!(size, Size::Known(10..) | Size::Other(10..)) { Err("too big") } else { Ok(()) }
    }
    #[derive(Wire, Debug, PartialEq)]
    #[wire(oneof(tag = u8), validate = is_small)]
    enum Size {
        #[wire(tag = 0)]
        Known(u8),
        #[wire(other)]
        Other(u8),
    }

    exact(&[Size::Known(9), Size::Other(9)], "00 09 09");
    unreadable::<Size>(PLAIN, "00 0a", Invalid, "Size at byte 0: too big");
    unreadable::<Size>(PLAIN, "0a", Invalid, "Size at byte 0: too big");
    unwritable(PLAIN, &Size::Other(10), Invalid, "Size at byte 0: too big");
}

#[test]
fn a_discriminant_has_the_value_that_its_repr_gives_it() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(oneof(tag = varint))]
    #[repr(u8)]
    enum Byte {
        All = !0,
    }
    #[derive(Wire, Debug, PartialEq)]
    #[wire(oneof(tag = i64))]
    #[repr(align(8), i32)]
    enum Signed {
        Top = 1 << 31,
    }
    #[derive(Wire, Debug, PartialEq)]
    #[wire(oneof(tag = u32))]
    #[repr(u32)]
    enum Word {
        All = !0,
    }

    exact(&Byte::All, "fe03");
    exact(&Signed::Top, "00000080 ffffffff");
    exact(&Word::All, "ffffffff");
}

#[test]
fn a_tag_or_a_version_can_be_any_constant_expression() {
    const NAMES: [&str; 1] = ["end"];
    #[derive(Wire, Debug, PartialEq)]
    #[wire(oneof(tag = u32be))]
    enum Chunk {
        #[wire(tag = u32::from_be_bytes(*b"IHDR"), since = u32::from_le_bytes(*b"\x01\0\0\0"))]
        Header(#[wire(max = NAMES.len())] Vec<u8>),
    }
    #[derive(Wire, Debug, PartialEq)]
    #[wire(oneof(tag = string))]
    enum Named {
        #[wire(tag = NAMES[NAMES.len() - 1])]
        End,
    }

    both_ways(crate::expect::at(1), &Chunk::Header(vec![7]), "49484452 01 07");
    exact(&Named::End, "03 656e64");
}
