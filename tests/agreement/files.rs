//! The keys for whole files: offsets, functions, extra fields, text, turns, and types inside a run of bit fields.

use wire_core::Wire;

use crate::harness::Decoder::{Exact, InPlace, Mixed};
use crate::harness::{agree, agree_in_any_layout};

#[test]
fn targets_at_an_expression() {
    #[derive(Wire, Debug)]
    #[wire(origin)]
    struct Table {
        #[wire(temp(offset: u8 = offset!(data)), temp(size: u8 = size!(data)))]
        #[wire(temp(sum: u8, checksum(with = |bytes| bytes.iter().fold(0, |sum, byte| sum ^ byte), over = data)))]
        #[wire(at = offset, size = size, rest, align = 2)]
        data: Vec<u8>,
        #[wire(temp(word: u8 = offset!(name) / 2, since = 2), since = 2, at = word * 2, null = 0, align = 2)]
        name: Option<String>,
    }

    agree_in_any_layout(
        InPlace,
        &[
            (1, Table { data: vec![1, 2], name: None }, "04 02 03 00 0102"),
            (2, Table { data: vec![1], name: Some("a".into()) }, "04 01 01 03 01 00 0161"),
            (2, Table { data: vec![], name: None }, "04 00 00 00"),
        ],
    );
}

#[test]
fn pointers_and_origins() {
    #[derive(Wire, Debug)]
    #[wire(origin, align = 2)]
    struct Inner(#[wire(pointer(i8, relative))] u16);

    #[derive(Wire, Debug)]
    #[wire(origin, be, cascade)]
    struct Outer(
        #[wire(len = u8, each(pointer = u16))] Vec<String>,
        #[wire(null = 0, pointer = u8)] Option<Inner>,
        #[wire(align(4, origin))] u8,
    );

    agree_in_any_layout(
        InPlace,
        &[
            (1, Outer(vec!["a".into()], Some(Inner(2)), 9), "01 0005 07 09  0161  01 0002 00"),
            (1, Outer(vec![], None, 9), "00 00 0000 09"),
        ],
    );
}

#[test]
fn fields_after_their_targets() {
    #[derive(Wire, Debug)]
    #[wire(origin(last = |all| all.len().checked_sub(2)), magic(b"E"))]
    struct Backward(#[wire(pointer = u8)] String);

    agree_in_any_layout(InPlace, &[(1, Backward("a".into()), "0161 45 00")]);
}

#[test]
fn groups() {
    #[derive(Wire, Debug)]
    #[wire(origin)]
    struct Symbol {
        #[wire(pointer(u8, group = 2))]
        name: String,
        #[wire(temp(offset: u8 = offset!(value)), at(offset, group = 1))]
        value: u16,
        #[wire(pointer = u8)]
        kind: u8,
    }

    agree_in_any_layout(
        InPlace,
        &[(1, Symbol { name: "a".into(), value: 7, kind: 9 }, "06 04 03 09 0700 0161")],
    );
}

#[test]
fn a_checksum_of_the_whole() {
    #[derive(Wire, Debug)]
    struct Head(
        #[wire(temp(sum: u8, checksum(with = |bytes| bytes.iter().fold(0, |sum, byte| sum ^ byte), origin)))]
        u8,
    );

    #[derive(Wire, Debug)]
    #[wire(origin(rest))]
    struct File(#[wire(pointer = u8)] Head, #[wire(pointer = u8)] u8);

    agree_in_any_layout(InPlace, &[(1, File(Head(0x10), 0x20), "02 04 3610 20")]);
}

#[test]
fn a_length_of_a_field_that_is_absent_with_a_default() {
    #[derive(Wire, Debug)]
    struct Items {
        #[wire(temp(count: u8 = items.len()), when = *count != 2, default = vec![0, 0], count = count, lossless)]
        items: Vec<u8>,
    }

    agree(InPlace, &[(1, Items { items: vec![7] }, "01 07"), (1, Items { items: vec![0, 0] }, "02")]);
}

#[test]
fn reserved_and_temporary_fields() {
    #[derive(Wire, Debug)]
    struct Header {
        #[wire(reserved(1, since = 2), temp(len: u8 = name.len(), bits = 3), reserved(bits = 2), bits = 3)]
        kind: u8,
        #[wire(count = len, reserved(1, after))]
        name: String,
    }

    let header = || Header { kind: 5, name: "a".into() };
    agree(InPlace, &[(1, header(), "25 61 00"), (2, header(), "00 25 61 00")]);
}

#[test]
fn functions() {
    #[derive(Wire, Debug)]
    #[wire(via(u8, read = |both| Self(both >> 4, both & 15), write = |it| it.0 << 4 | it.1))]
    struct Halves(u8, u8);

    #[derive(Wire, Debug)]
    struct Converted {
        mask: u8,
        #[wire(each(via(u8, read = |raw| raw ^ mask, write = |value| value ^ mask)))]
        list: Vec<u8>,
        #[wire(with(read = |reader| reader.read::<u16>().map(u16::swap_bytes), write = |value, writer| writer.write(&value.swap_bytes()), like = u16))]
        swapped: u16,
        halves: Halves,
    }

    agree(
        Exact,
        &[(1, Converted { mask: 1, list: vec![2], swapped: 3, halves: Halves(4, 5) }, "01 0103 0003 45")],
    );
}

#[test]
fn conditions_and_indexes() {
    #[derive(Wire, Debug)]
    #[wire(context(lens: &[u8], index: usize))]
    struct Word(#[wire(count = lens.get(*index))] String);

    #[derive(Wire, Debug)]
    struct Words {
        #[wire(until = |len| *len == 0)]
        lens: Vec<u8>,
        #[wire(count = lens.len(), each(pass(lens, index!())))]
        words: Vec<Word>,
    }

    agree(
        Mixed,
        &[(1, Words { lens: vec![1, 0], words: vec![Word("a".into()), Word("".into())] }, "0100 61")],
    );
}

#[test]
fn text() {
    #[derive(Wire, Debug)]
    #[wire(be)]
    struct Spelled(
        #[wire(as = utf16, len = u8)] String,
        #[wire(as(octal, digits = 2), terminator = 0, pad_to = 4)] u8,
        #[wire(as = decimal, len = u8)] i16,
    );

    agree(InPlace, &[(1, Spelled("a😀".into(), 7, -12), "03 0061 d83d de00  3037 0000  03 2d3132")]);
}

#[test]
fn variants_in_turn() {
    #[derive(Wire, Debug)]
    #[wire(oneof(in_turn))]
    enum Token {
        #[wire(magic(b"AB"))]
        Pair(u8),
        #[wire(since = 2)]
        Small(#[wire(range = ..2)] u8),
        Wide(u16),
    }

    agree(Mixed, &[(2, vec![Token::Pair(1), Token::Small(1), Token::Wide(0x41)], "03 414201 01 4100")]);
}

#[test]
fn types_inside_a_run() {
    #[derive(Wire, Debug)]
    #[wire(bits)]
    struct Pixel(#[wire(bits = 2)] u8, #[wire(bits = 1)] bool);

    #[derive(Wire, Debug)]
    #[wire(oneof(tag = u8), bits)]
    enum Code {
        #[wire(tag = 0)]
        Empty,
        #[wire(tag = 1)]
        Wide(#[wire(bits = 10, le)] u16),
        #[wire(other)]
        Other(u8, #[wire(bits)] Pixel),
    }

    #[derive(Wire, Debug)]
    #[wire(bits)]
    struct Line {
        #[wire(bits = 2)]
        code: Code,
        #[wire(temp(count: u8 = pixels.len(), bits = 2), count = count, each(bits))]
        pixels: Vec<Pixel>,
    }

    agree(
        Mixed,
        &[
            (1, Line { code: Code::Empty, pixels: vec![Pixel(3, false)] }, "1c"),
            (1, Line { code: Code::Wide(0x201), pixels: vec![] }, "40 60"),
            (1, Line { code: Code::Other(3, Pixel(0, true)), pixels: vec![] }, "c8"),
        ],
    );
}

#[test]
fn unknown_tags_that_are_dropped() {
    #[derive(Wire, Debug)]
    #[wire(oneof(tag = u8))]
    enum Sky {
        Rain = 1,
        #[wire(other)]
        Unknown = 15,
    }

    agree(InPlace, &[(1, [Sky::Rain, Sky::Unknown], "01 0f")]);
}

#[test]
fn advisory_fields() {
    #[derive(Wire, Debug)]
    struct Circle {
        #[wire(temp(width: u16 = u16::from(*radius) * 2, advisory), temp(gap: Vec<u8> = vec![0], len = u8, advisory))]
        radius: u8,
    }

    agree(InPlace, &[(1, Circle { radius: 3 }, "0600 0100 03")]);
}
