//! What is on the wire and not in the Rust type: `reserved`, `align(.., origin)` and `temp`.

use wire_core::{ErrorKind, Visit, Wire};

use crate::expect::{PLAIN, STRICT, at, exact, exact_at, reads, unreadable, unwritable};

#[test]
fn reserved_bytes_and_bits_are_zeros() {
    #[derive(Wire, Debug, PartialEq)]
    struct Header {
        #[wire(magic(b"A"), reserved = 2, magic(b"B"), reserved(1, after))]
        kind: u8,
        #[wire(reserved(bits = 2), bits = 3, reserved(bits = 3, after))]
        level: u8,
    }

    let header = Header { kind: 1, level: 7 };
    exact(&header, "41 0000 42 01 00 38");
    reads(PLAIN, "41 ffff 42 01 ff ff", &header);
    let refusal = |offset| format!("Header.reserved at byte {offset}: the padding isn't zeros");
    unreadable::<Header>(STRICT, "41 00ff 42 01 00 38", ErrorKind::NotCanonical, &refusal(2));
    unreadable::<Header>(STRICT, "41 0000 42 01 00 39", ErrorKind::NotCanonical, &refusal(6));
}

#[test]
fn reserved_bytes_have_versions_and_conditions_of_their_own() {
    #[derive(Wire, Debug, PartialEq)]
    struct Odd {
        len: u8,
        #[wire(reserved(2, until = 2), count = len, reserved(1, after, when = len % 2 == 1))]
        name: String,
    }

    exact_at(at(1), &Odd { len: 1, name: "a".into() }, "01 0000 61 00");
    exact_at(at(2), &Odd { len: 2, name: "ab".into() }, "02 6162");
}

#[test]
fn alignment_can_count_from_the_origin() {
    #[derive(Wire, Debug, PartialEq)]
    struct Item(#[wire(align(4, origin))] u8, #[wire(align(2, origin, after))] String);

    #[derive(Wire, Debug, PartialEq)]
    struct File(u8, [Item; 2], #[wire(pointer = u8)] Item);

    let item = |number, text: &str| Item(number, text.into());
    exact(&File(9, [item(1, "a"), item(2, "")], item(3, "")), "09 000000 01 0161 00  02 00  0c  00 03 00");
}

#[test]
fn a_temp_is_written_and_checked_and_not_kept() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(setters, visit)]
    struct Names {
        #[wire(temp(count: u32 = names.len(), varuint), temp(total: u16 = size!(names), be))]
        flags: u8,
        #[wire(temp(first: u8 = names.first().map_or(0, String::len), when = *flags == 1), count = count)]
        names: Vec<String>,
    }

    let mut names = Names { flags: 0, names: vec!["a".into(), "bc".into()] };
    exact(&names, "02 0005 00 0161 026263");
    names.visit::<u32>(&mut |_| panic!("a temp isn't in the value"));
    exact(&names.with_flags(1), "02 0005 01 01 0161 026263");
    let message = "Names.total at byte 1: the field is 9, but `size!(names)` is 2";
    unreadable::<Names>(PLAIN, "01 0009 00 0161", ErrorKind::Invalid, message);

    #[derive(Wire, Debug, PartialEq)]
    struct Short {
        #[wire(temp(len: u8 = text.len()), count = len)]
        text: String,
    }

    let message = "Short.len at byte 0: `text.len()` is 256, which doesn't fit the field";
    unwritable(PLAIN, &Short { text: "a".repeat(256) }, ErrorKind::OutOfRange, message);
}

#[test]
fn a_temp_in_a_variant_in_bits_and_in_a_type_that_is_only_read() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(oneof(tag = u8))]
    enum Message {
        #[wire(tag = 1)]
        Data {
            #[wire(temp(len: u8 = data.len(), bits = 4), bits = 4)]
            channel: u8,
            #[wire(count = len)]
            data: Vec<u8>,
        },
    }

    exact(&Message::Data { channel: 5, data: vec![7, 8] }, "01 25 0708");

    #[derive(Wire, Debug, PartialEq)]
    #[wire(decode_only)]
    struct Halved(#[wire(temp(raw: u8), skip, default = raw / 2)] u8);

    reads(PLAIN, "09", &Halved(4));
}
