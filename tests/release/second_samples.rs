//! The values whose bytes and JSON are stored in `tests/data/release/derived-2.jsonl`. Between them, their types use
//! every attribute that the second release added and that decides a byte. Add to them, but change none.

use std::ffi::CString;
use std::net::{Ipv4Addr, Ipv6Addr};
use std::num::NonZero;
use std::rc::Rc;
use std::sync::Arc;

use wire_core::encoding::VarUint;
use wire_core::{Blob, Wire};

use crate::samples::Visit;

#[derive(Wire, Debug, PartialEq)]
struct Forms {
    plain: (char, NonZero<u16>, CString),
    addresses: (Ipv4Addr, Ipv6Addr),
    shared: (Rc<str>, Arc<u16>),
    #[wire(as = u24)]
    little: u32,
    #[wire(as = i24be)]
    big: i32,
    #[wire(as = varuint_signed)]
    complement: i32,
    #[wire(as = varuint64_signed)]
    long_complement: i64,
    #[wire(as = u16be)]
    wide_bool: bool,
    #[wire(via = u8)]
    latin: char,
}

#[derive(Wire, Debug, PartialEq)]
#[wire(le)]
struct Little(u16);

#[derive(Wire, Debug, PartialEq)]
#[wire(be, oneof(tag = u16))]
enum Command {
    #[wire(tag = 0x0102)]
    Seek(u32),
}

const REVISION: u16 = 3;

#[derive(Wire, Debug, PartialEq)]
#[wire(be, magic(REVISION))]
struct Big {
    numbers: (u16, f32, [i32; 2]),
    #[wire(len = u16)]
    list: Vec<u16>,
    #[wire(sized = u24)]
    framed: u64,
    #[wire(le)]
    little: u16,
    nested: Little,
    command: Command,
}

#[derive(Wire, Debug, PartialEq)]
#[wire(big_if = order == b"MM")]
struct Either {
    order: [u8; 2],
    #[wire(magic(42u16), len = u16)]
    offsets: Vec<u32>,
    nested: Little,
}

#[derive(Wire, Debug, PartialEq)]
struct EitherField {
    is_big: bool,
    #[wire(big_if = *is_big)]
    number: u32,
}

#[derive(Wire, Debug, PartialEq)]
#[wire(oneof(tag = u8))]
enum Priority {
    #[wire(tag = 2)]
    Urgent,
}

bitflags::bitflags! {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(flags(u8))]
    struct Marks: u8 {
        const SEEN = 1;
        const KEPT = 4;
    }
}

#[derive(Wire, Debug, PartialEq)]
struct HighFirst {
    #[wire(bits = 4)]
    unsigned: u8,
    #[wire(bits = 14)]
    signed: i16,
    #[wire(bits = 1)]
    flag: bool,
    #[wire(bits = 2)]
    priority: Priority,
    #[wire(bits = 3)]
    marks: Marks,
}

#[derive(Wire, Debug, PartialEq)]
#[wire(lsb_first)]
struct LowFirst(#[wire(bits = 5)] u8, #[wire(bits = 6)] i8, #[wire(bits = 5)] u8);

#[derive(Wire, Debug, PartialEq)]
struct Entry(u8, u16);

#[derive(Wire, Debug, PartialEq)]
struct Lengths {
    #[wire(len(u8, plus = 1))]
    plus: String,
    #[wire(len(with = Count))]
    own: Vec<u8>,
    #[wire(sized(u16be, plus = 2, max = 64), rest)]
    framed: String,
    #[wire(terminator = b"\r\n")]
    line: String,
    #[wire(terminator = 0)]
    numbers: Vec<u16>,
    #[wire(terminator = 0xff)]
    entries: Vec<Entry>,
    #[wire(null = -1, len = i16be)]
    no_text: Option<String>,
    #[wire(null = -1, len = i16be)]
    text: Option<String>,
    #[wire(null = 0xffff)]
    no_number: Option<u16>,
}

type Count = wire_core::encoding::As<u32, VarUint>;

#[derive(Wire, Debug, PartialEq)]
#[wire(align = 8)]
struct Padded {
    words: u8,
    #[wire(size = words * 2, rest)]
    text: String,
    #[wire(align = 4)]
    aligned: u16,
    #[wire(terminator = 0, pad_to = 5)]
    name: String,
}

#[derive(Wire, Debug, PartialEq)]
#[wire(sized = u8)]
struct SizedStruct(u16, #[wire(rest)] Blob);

#[derive(Wire, Debug, PartialEq)]
#[wire(oneof(tag = u8), sized(u8, plus = 2))]
enum Setting {
    #[wire(tag = 3)]
    Scale(u8),
    #[wire(tag = 4, sized = u16be)]
    Name(#[wire(rest)] String),
    #[wire(tag = 0x90..=0x9f)]
    Note { status: u8, key: u8 },
}

#[derive(Wire, Debug, PartialEq)]
#[wire(oneof(tag = [u8; 2]))]
enum Body {
    #[wire(tag = b"ID")]
    Id(u16),
    #[wire(other)]
    Other([u8; 2], u8),
}

#[derive(Wire, Debug, PartialEq)]
struct Derived {
    #[wire(computed = 1 + size!(names))]
    total: u16,
    #[wire(computed = names.len())]
    len: u8,
    #[wire(computed = tag!(body))]
    kind: [u8; 2],
    #[wire(computed = extra.is_some())]
    has_extra: bool,
    #[wire(checksum(with = sum, over = ..))]
    of_all: u8,
    #[wire(count = len)]
    names: Vec<String>,
    #[wire(oneof(from = kind))]
    body: Body,
    #[wire(when = *has_extra, some)]
    extra: Option<u8>,
}

#[derive(Wire, Debug, PartialEq)]
struct Summed {
    address: u8,
    kind: u8,
    data: [u8; 2],
    #[wire(checksum(with = |bytes| [sum(bytes), 7], over = kind..=data))]
    of_some: [u8; 2],
    #[wire(be, checksum(with = crc32fast::hash))]
    of_earlier: u32,
}

fn sum(bytes: &[u8]) -> u8 {
    bytes.iter().fold(0, |sum, &byte| sum.wrapping_add(byte))
}

#[derive(Wire, Debug, PartialEq)]
#[wire(context(width: u8))]
struct Row(#[wire(count = width)] Vec<u8>);

#[derive(Wire, Debug, PartialEq)]
struct Image {
    #[wire(range = 1..=4)]
    width: u8,
    #[wire(rule = usize::from(*chosen) < rows.len())]
    chosen: u8,
    #[wire(each(pass(*width)))]
    rows: Vec<Row>,
}

pub fn visit_all(visitor: &mut impl Visit) {
    visit_numbers(visitor);
    visit_frames(visitor);
    visit_dependent_fields(visitor);
}

fn visit_numbers(visitor: &mut impl Visit) {
    let forms = Forms {
        plain: ('€', NonZero::new(258).unwrap(), c"ab".into()),
        addresses: ([192, 0, 2, 1].into(), [0x2001, 0xdb8, 0, 0, 0, 0, 0, 1].into()),
        shared: ("c".into(), 259.into()),
        little: 0x01_0203,
        big: -2,
        complement: -1,
        long_complement: -300,
        wide_bool: true,
        latin: 'é',
    };
    visitor.visit("forms", 1, forms);

    let (numbers, command) = ((1, 0.5, [2, -3]), Command::Seek(8));
    visitor.visit("big", 1, Big { numbers, list: vec![4], framed: 5, little: 6, nested: Little(7), command });

    for (order, is_big) in [(*b"MM", true), (*b"II", false)] {
        visitor.visit("either", 1, Either { order, offsets: vec![8, 9], nested: Little(1) });
        visitor.visit("either field", 1, EitherField { is_big, number: 2 });
    }

    let (priority, marks) = (Priority::Urgent, Marks::SEEN | Marks::KEPT);
    let high = HighFirst { unsigned: 4, signed: -300, flag: true, priority, marks };
    visitor.visit("bits", 1, (high, LowFirst(1, -2, 19)));
}

fn visit_frames(visitor: &mut impl Visit) {
    let lengths = Lengths {
        plus: "a".into(),
        own: vec![1, 2],
        framed: "bc".into(),
        line: "d\re".into(),
        numbers: vec![256, 1],
        entries: vec![Entry(0, 0xffff)],
        no_text: None,
        text: Some(String::new()),
        no_number: None,
    };
    visitor.visit("lengths", 1, lengths);

    // The byte before it shows that offsets count from the start of the struct.
    visitor.visit("padded", 1, (9u8, Padded { words: 1, text: "hi".into(), aligned: 3, name: "ab".into() }));

    let settings = [Setting::Scale(7), Setting::Name("n".into()), Setting::Note { status: 0x93, key: 60 }];
    visitor.visit("sized", 1, (SizedStruct(1, [2, 3].into()), settings));
    visitor.visit("byte tags", 1, [Body::Id(1), Body::Other(*b"??", 2)]);
}

fn visit_dependent_fields(visitor: &mut impl Visit) {
    for (extra, of_all) in [(Some(9), 0xcf), (None, 0xc5)] {
        let (names, body, has_extra) = (vec!["a".into(), "bc".into()], Body::Id(7), extra.is_some());
        let derived = Derived { total: 6, len: 2, kind: *b"ID", has_extra, of_all, names, body, extra };
        visitor.visit("derived", 1, derived);
    }

    let summed = Summed { address: 9, kind: 1, data: [2, 4], of_some: [7, 7], of_earlier: 0xd788_bae8 };
    visitor.visit("summed", 1, summed);

    visitor.visit("image", 1, Image { width: 2, chosen: 1, rows: vec![Row(vec![1, 2]), Row(vec![3, 4])] });
}
