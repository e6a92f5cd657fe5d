//! The values whose bytes and JSON are stored in `tests/data/release/derived.jsonl`. Between them, their types use
//! every attribute of the first release that decides a byte. Add to them, but change none.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fmt::Debug;

use wire_core::encoding::{As, Be};
use wire_core::{Blob, List, Str, Wire};

/// What is done with each sample.
pub trait Visit {
    fn visit<T: Wire + PartialEq + Debug>(&mut self, name: &str, version: u32, value: T);
}

#[derive(Wire, Debug, PartialEq)]
struct Numbers {
    plain: (bool, u8, i16, u32, i64, u128, f32, f64),
    #[wire(be)]
    big: u32,
    #[wire(le)]
    little: u16,
    #[wire(varuint)]
    unsigned: u64,
    #[wire(varint)]
    signed: i32,
    #[wire(as = i16be)]
    narrowed: isize,
    #[wire(with = As<u16, Be>)]
    named: u32,
}

#[derive(Wire, Debug, PartialEq)]
struct Sequences {
    text: String,
    lossy: Str,
    #[wire(len = u16be, max = 64)]
    blob: Blob,
    #[wire(each(varint))]
    list: List<i32>,
    #[wire(len = u8)]
    array: [u16; 2],
    boxed: Box<[u8; 3]>,
    queue: VecDeque<u8>,
    set: BTreeSet<u16>,
    #[wire(key(varuint), value(optional))]
    map: BTreeMap<u32, Option<String>>,
    #[wire(sized = varuint, rest)]
    long_frame: Vec<u16>,
    #[wire(sized = u32be)]
    short_frame: String,
    #[wire(repeat = 3, varuint)]
    thrice: u32,
    #[wire(rest)]
    tail: Vec<u8>,
}

#[derive(Wire, Debug, PartialEq)]
#[wire(magic(b"REC"), magic("v", len = u16))]
struct Record {
    #[wire(magic(300u32, varuint, since = 2))]
    width: u8,
    #[wire(varuint, case(until = 2, be))]
    height: u16,
    #[wire(count = usize::from(*width) * usize::from(*height))]
    cells: Vec<u8>,
    #[wire(when = *width > 1, some(varuint))]
    wide: Option<u32>,
    #[wire(since = 2, lossless, default = 9)]
    new: u8,
    #[wire(until = 2)]
    old: u8,
    #[wire(skip)]
    cache: u8,
    #[wire(optional, some(optional))]
    twice: Option<Option<u8>>,
    #[wire(trailing)]
    added: u8,
    #[wire(trailing, some)]
    last: Option<u8>,
}

#[derive(Wire, Debug, PartialEq)]
#[wire(oneof(tag = varint), ignore_case)]
enum Choice {
    #[wire(tag = -1, tag = "unit")]
    Unit,
    #[wire(tag = 1, until = 2)]
    #[wire(tag = 300, since = 2)]
    #[wire(tag = "move", magic(7u8))]
    Move { x: f32 },
    #[wire(tag = 2, tag = "many")]
    Many(Vec<Self>),
    #[wire(other(int))]
    Number(i32),
    #[wire(other(string))]
    Name(Str),
}

#[derive(Wire, Debug, PartialEq)]
#[wire(oneof(tag = u32))]
#[repr(u32)]
enum Level {
    Low = 3,
    High = 1 << 31,
}

bitflags::bitflags! {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(flags(varuint))]
    struct Access: u32 {
        const READ = 1;
    }
}

#[derive(Wire, Debug, PartialEq)]
#[wire(transparent)]
struct Id(#[wire(varuint)] u64);

#[derive(Wire, Debug, PartialEq)]
struct Tagged(Choice, #[wire(each(oneof(tag = string)))] Vec<Choice>, [Level; 2], Access, Id);

pub fn visit_all(visitor: &mut impl Visit) {
    let plain = (true, 1, -2, 3, i64::MIN, u128::MAX, 0.1, f64::INFINITY);
    let numbers =
        Numbers { plain, big: 4, little: 5, unsigned: u64::MAX, signed: -65, narrowed: -6, named: 7 };
    visitor.visit("numbers", 1, numbers);

    let sequences = Sequences {
        text: "Zoë\n".into(),
        lossy: Str::from_wire_bytes(b"a\xa7"),
        blob: [0xab; 33].into(),
        list: [-1].into(),
        array: [1, 2],
        boxed: Box::new([3, 4, 5]),
        queue: [6, 7].into(),
        set: [256, 1].into(),
        map: [(300, Some("a".into())), (2, None)].into(),
        long_frame: (0..70).collect(),
        short_frame: "ab".into(),
        thrice: 128,
        tail: vec![8, 9],
    };
    visitor.visit("sequences", 1, sequences);

    for (version, new, old) in [(1, 9, 4), (2, 5, 0)] {
        let (cells, twice) = (vec![1, 2], Some(None));
        let record = Record {
            width: 2,
            height: 1,
            cells,
            wide: Some(128),
            new,
            old,
            cache: 0,
            twice,
            added: 6,
            last: Some(7),
        };
        visitor.visit("record", version, record);

        let many = Choice::Many(vec![Choice::Unit, Choice::Move { x: 1.0 }, Choice::Number(-9)]);
        let named = vec![Choice::Move { x: 2.0 }, Choice::Name("new".into())];
        let tagged = Tagged(many, named, [Level::Low, Level::High], Access::from_bits_retain(0x81), Id(300));
        visitor.visit("tagged", version, tagged);
    }
}
