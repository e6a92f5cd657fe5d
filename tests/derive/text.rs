//! Strings in UTF-16, and numbers in digits.

use wire_core::{ErrorKind, Wire};

use crate::expect::{PLAIN, STRICT, both_ways, exact, reads, unreadable, unwritable};

#[test]
fn utf16_goes_with_any_length() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(be)]
    struct Names {
        #[wire(as = utf16, len = u8)]
        own_order: String,
        #[wire(as = utf16le, terminator = 0, pad_to = 6)]
        padded: String,
        #[wire(temp(bytes: u8 = size!(sized)), as = utf16be, size = bytes, rest)]
        sized: String,
        #[wire(each(as = utf16))]
        list: [String; 1],
    }

    let names =
        Names { own_order: "a😀".into(), padded: "Ā".into(), sized: "é".into(), list: ["b".into()] };
    exact(&names, "03 0061 d83d de00  0001 0000 0000  02 00e9  01 0062");
    let message = "Names.own_order at byte 0: the string isn't UTF-16: 0xd83d has no pair";
    unreadable::<Names>(PLAIN, "01 d83d", ErrorKind::InvalidUtf8, message);
}

#[derive(Wire, Debug, PartialEq)]
struct Numbers {
    #[wire(as(octal, digits = 3), terminator = 0, pad_to = 5)]
    mode: u16,
    #[wire(as(upper_hex, digits = 2))]
    byte: u16,
    #[wire(as = decimal, terminator = b"\r\n")]
    signed: i8,
    #[wire(as = hex, len = u8)]
    prefixed: u32,
}

#[test]
fn numbers_are_spelled_in_digits() {
    let numbers = Numbers { mode: 0o44, byte: 0xa, signed: -128, prefixed: 0xbeef };
    exact(&numbers, "303434 0000  3041  2d313238 0d0a  04 62656566");
    let loose = "203434 2000  2061  2d30313238 0d0a  04 42454546";
    reads(PLAIN, loose, &numbers);
    let message = "Numbers.mode at byte 0: the number isn't spelled as it is written back";
    unreadable::<Numbers>(STRICT, loose, ErrorKind::NotCanonical, message);
}

#[test]
fn digits_that_are_wrong_or_too_many() {
    let message = "Numbers.mode at byte 0: expected a number in octal, found \"048\"";
    unreadable::<Numbers>(PLAIN, "303438 0000", ErrorKind::Invalid, message);
    let message = "Numbers.signed at byte 7: the value 128 doesn't fit in i8";
    unreadable::<Numbers>(PLAIN, "303434 0000 3041 313238 0d0a", ErrorKind::OutOfRange, message);
    let message =
        "Numbers.byte at byte 5: the length is 3, but `digits` allows 2; the number 256 is spelled \"100\"";
    unwritable(
        PLAIN,
        &Numbers { mode: 0, byte: 256, signed: 0, prefixed: 0 },
        ErrorKind::OutOfRange,
        message,
    );
}

#[test]
fn digits_of_fixed_width_can_be_filled_in() {
    #[derive(Wire, Debug, PartialEq)]
    struct Line {
        #[wire(temp(size: u8 = size!(text), as(decimal, digits = 2)))]
        #[wire(temp(sum: u16, checksum(with = |all| all.iter().map(|&byte| u16::from(byte)).sum(), over = ..), as = hex, terminator = 0, pad_to = 4))]
        #[wire(size = size, rest)]
        text: String,
    }

    both_ways(PLAIN, &Line { text: "a".into() }, "3031 6332 0000 61");
}
