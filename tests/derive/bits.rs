//! `bits` and `lsb_first`.

use wire_core::ErrorKind::{NotCanonical, OutOfRange, UnexpectedEnd, UnknownValue};
use wire_core::{Decode, Wire};

use crate::expect::{PLAIN, STRICT, exact, reads, unreadable, unwritable};

#[derive(Wire, Debug, PartialEq)]
#[wire(oneof(tag = u32))]
enum Kind {
    Data = 1,
    Wide = 8,
}

#[derive(Wire, Debug, PartialEq)]
struct Header {
    #[wire(bits = 3)]
    version: u8,
    #[wire(bits = 3)]
    kind: Kind,
    #[wire(bits = 8)]
    delta: i8,
    #[wire(bits = 2)]
    is_last: bool,
}

const HEADER: Header = Header { version: 5, kind: Kind::Data, delta: -128, is_last: true };

#[test]
fn the_first_field_has_the_high_bits_or_the_low_ones() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(lsb_first)]
    struct Low(#[wire(bits = 3)] u8, #[wire(bits = 10)] u16, #[wire(bits = 3)] i8);

    exact(&HEADER, "a6 01");
    exact(&Low(5, 0x201, -1), "0d f0");
    assert_eq!((Header::MIN_SIZE, Low::MIN_SIZE), (2, 2));
}

#[test]
fn a_run_can_be_longer_than_any_integer() {
    #[derive(Wire, Debug, PartialEq)]
    struct Long(#[wire(bits = 4)] u8, #[wire(bits = 64)] i64, #[wire(bits = 64)] u64, #[wire(bits = 4)] u8);

    exact(&Long(1, i64::MIN, u64::MAX - 1, 2), "1 8000000000000000 fffffffffffffffe 2");
}

#[test]
fn a_value_that_is_too_wide_is_never_cut() {
    let text = "Header.version at byte 0: the value 8 doesn't fit in 3 bits, from 0 to 7";
    unwritable(PLAIN, &Header { version: 8, ..HEADER }, OutOfRange, text);
    let text = "Header.kind at byte 0: the value 8 doesn't fit in 3 bits, from 0 to 7";
    unwritable(PLAIN, &Header { kind: Kind::Wide, ..HEADER }, OutOfRange, text);

    #[derive(Wire)]
    struct Signed(#[wire(bits = 4)] i8, #[wire(bits = 4)] i8);
    let text = "Signed.1 at byte 0: the value 8 doesn't fit in 4 signed bits, from -8 to 7";
    unwritable(PLAIN, &Signed(-8, 8), OutOfRange, text);
}

#[test]
fn an_error_names_the_field_and_the_byte_that_it_starts_in() {
    unreadable::<Header>(PLAIN, "a2 01", UnknownValue, "Header.kind at byte 0: unknown Kind tag 0");
    unreadable::<Header>(PLAIN, "a6", UnexpectedEnd, "Header.delta at byte 1: 1 byte needed, 0 left");
    unreadable::<Header>(
        STRICT,
        "a6 02",
        NotCanonical,
        "Header.is_last at byte 1: the bool is 2, not 0 or 1",
    );
    reads(PLAIN, "a6 02", &HEADER);
}
