//! Enums, structs and lists inside a run of bit fields.

use wire_core::{ErrorKind, Wire};

use crate::expect::{PLAIN, STRICT, exact, reads, unreadable, unwritable, writes};

#[derive(Wire, Debug, PartialEq)]
#[wire(bits)]
struct Pixel(#[wire(bits = 2)] u8, #[wire(bits = 1)] bool);

#[test]
fn a_variant_goes_on_in_the_byte_of_its_tag() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(oneof(tag = u8))]
    enum Body {
        #[wire(tag = 1)]
        Short(#[wire(bits = 3)] u8),
        #[wire(tag = 2)]
        Long(#[wire(bits = 3)] u8, Box<u16>),
        #[wire(other)]
        Unknown(u8, #[wire(bits = 11)] u16),
    }

    #[derive(Wire, Debug, PartialEq)]
    struct Frame(#[wire(bits = 2)] u8, #[wire(bits = 3)] Body, u8);

    exact(&Frame(3, Body::Short(5), 9), "cd 09");
    exact(&Frame(0, Body::Long(1, Box::new(0x0201)), 9), "11 0102 09");
    exact(&Frame(0, Body::Unknown(7, 0x1ff), 9), "39 ff 09");
    let message =
        "Body.Short at byte 1: the bit fields stop 3 of 8 bits into a byte, where whole bytes must go on";
    unwritable(PLAIN, &Body::Short(5), ErrorKind::Invalid, message);
}

#[test]
fn structs_and_lists_lie_in_a_run() {
    #[derive(Wire, Debug, PartialEq)]
    struct Row {
        #[wire(bits = 1)]
        is_last: bool,
        #[wire(bits)]
        first: Pixel,
        #[wire(temp(count: u8 = pixels.len(), bits = 3), count = count, each(bits))]
        pixels: Vec<Pixel>,
        #[wire(each(bits = 1))]
        flags: [bool; 3],
        #[wire(len = u8, each(bits = 4))]
        nibbles: Vec<i8>,
    }

    let row = |pixels| Row {
        is_last: true,
        first: Pixel(1, false),
        pixels,
        flags: [true, false, true],
        nibbles: vec![-1, 2],
    };
    // 1 010 010 111 001 101
    exact(&row(vec![Pixel(3, true), Pixel(0, true)]), "a5 cd 02 f2");
    let message = "Row at byte 1: the bit fields stop 5 of 8 bits into a byte, where whole bytes must go on";
    unwritable(PLAIN, &row(vec![Pixel(3, true)]), ErrorKind::Invalid, message);
    let message = "Row at byte 2: the bit fields stop 2 of 8 bits into a byte, where whole bytes must go on";
    unreadable::<Row>(PLAIN, "a1 00 00", ErrorKind::Invalid, message);
}

#[test]
fn a_type_with_bits_fills_its_last_byte_where_it_stands_alone() {
    exact(&vec![Pixel(1, true), Pixel(2, false)], "02 60 80");
    reads(PLAIN, "7f", &Pixel(1, true));
    unreadable::<Pixel>(STRICT, "61", ErrorKind::NotCanonical, "Pixel at byte 0: the padding isn't zeros");

    #[derive(Wire, Debug, PartialEq)]
    #[wire(bits, lsb_first, oneof(tag = u8))]
    enum Code {
        #[wire(tag = 0)]
        Empty,
        #[wire(tag = 1)]
        Wide(#[wire(bits = 9)] u16),
    }

    #[derive(Wire, Debug, PartialEq)]
    #[wire(bits, lsb_first)]
    struct Codes(#[wire(each(bits = 1))] [Code; 3]);

    exact(&Code::Wide(0x101), "01 01 01");
    exact(&Codes([Code::Empty, Code::Wide(0x101), Code::Empty]), "06 04");
}

#[test]
fn a_tag_from_an_earlier_field_and_a_context() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(oneof(tag = u8), context(has_flag: bool), bits)]
    enum Choice {
        #[wire(tag = 1)]
        Level(#[wire(bits = 5)] u8, #[wire(bits = 1, when = *has_flag)] bool),
    }

    #[derive(Wire, Debug, PartialEq)]
    struct Holder {
        #[wire(temp(kind: u8 = tag!(choice), bits = 2), bits, oneof(from = *kind), pass(true))]
        choice: Choice,
    }

    exact(&Holder { choice: Choice::Level(3, true) }, "47");
}

#[test]
fn a_field_can_start_with_its_low_byte() {
    #[derive(Wire, Debug, PartialEq)]
    struct Mixed(#[wire(bits = 4)] u8, #[wire(bits = 12, le)] u16, #[wire(bits = 16, le)] i16);

    exact(&Mixed(1, 0xabc, -2), "1b ca feff");
}

#[test]
fn a_type_in_a_run_is_validated_and_filled_in() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(bits, validate = Self::check)]
    struct Sized {
        #[wire(bits = 4)]
        kind: u8,
        body: String,
        #[wire(computed = size!(body), bits = 4)]
        size: u8,
    }

    impl Sized {
        fn check(&self) -> Result<(), &'static str> {
            if self.size < 3 { Ok(()) } else { Err("too long") }
        }
    }

    #[derive(Wire, Debug, PartialEq)]
    struct Outer(#[wire(bits = 4)] u8, #[wire(bits)] Sized, #[wire(bits = 4)] u8);

    let outer = |body: &str, size| Outer(1, Sized { kind: 2, body: body.into(), size }, 3);
    exact(&outer("a", 2), "12 0161 23");
    writes(PLAIN, &outer("a", 9), "12 0161 23");
    assert_eq!(PLAIN.to_vec(&outer("ab", 0)).unwrap_err().message(), "too long");
}

#[test]
fn a_whole_type_is_converted_to_bits() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(via(u8, read = |raw| Self(f32::from(raw) / 2.0), write = |half| (half.0 * 2.0) as u8), bits = 4)]
    struct Half(f32);

    #[derive(Wire, Debug, PartialEq)]
    struct Pair(#[wire(bits)] Half, #[wire(bits)] Half);

    exact(&Pair(Half(1.5), Half(0.5)), "31");
}
