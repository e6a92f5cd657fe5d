//! Every attribute, under the strictest lints that a user is likely to set. Clippy runs on this module.

#![forbid(unsafe_code)]
#![deny(warnings, clippy::pedantic, clippy::nursery, rust_2018_idioms, unused, unused_qualifications)]
#![deny(unused_results, trivial_casts, trivial_numeric_casts, unused_lifetimes)]
#![deny(clippy::indexing_slicing, clippy::panic, clippy::unwrap_used, clippy::as_conversions)]

use std::collections::BTreeMap;

use wire_core::encoding::Be;
use wire_core::{Str, Version, Visit, Wire};

use crate::expect::{at, both_ways};

const NEXT: Version = Version::new(3);
const TAG: u8 = 2;

#[derive(Wire, Debug, Default, PartialEq, Eq)]
#[wire(crate = wire_core, bound(T: Wire + Visit), setters, visit, validate = Self::check, magic(b"L"))]
struct Everything<'a, T> {
    #[wire(varuint, magic(1u8), visit(via = u16))]
    len: u32,
    #[wire(varint, case(until = 2, le), visit(skip, when = *len == 1))]
    signed: i32,
    #[wire(count = len, max = 4, each(be))]
    list: Vec<u16>,
    #[wire(len = u8, key(as = u8), value(with = Be))]
    map: BTreeMap<u32, u16>,
    #[wire(optional, sized = u8, repeat = 2)]
    twice: Option<T>,
    #[wire(since = 2, until = NEXT, lossless, default = 1)]
    brief: u8,
    #[wire(when = *brief == 1, some(oneof(tag = string)))]
    kind: Option<Kind>,
    #[wire(skip)]
    cache: u8,
    #[wire(trailing, rest)]
    tail: &'a str,
}

impl<T> Everything<'_, T> {
    const fn check(&self) -> Result<(), &'static str> {
        if self.len < 5 { Ok(()) } else { Err("too long") }
    }
}

#[derive(Wire, Debug, PartialEq, Eq)]
#[wire(oneof(tag = u8), ignore_case, visit)]
enum Kind {
    #[wire(tag = 1, tag = "a", magic("a"))]
    A(Id, Bits),
    #[wire(tag = TAG, tag = "b", since = 2)]
    B { value: Unit },
    #[deprecated]
    #[wire(tag = 3, tag = "c")]
    C,
    #[wire(other(int))]
    Number(u8),
    #[wire(other(string))]
    Name(Str),
}

#[derive(Wire, Debug, PartialEq, Eq)]
#[wire(transparent, visit)]
struct Id(u8);

#[derive(Wire, Debug, PartialEq, Eq)]
#[wire(visit)]
struct Unit;

#[derive(Wire, Debug, PartialEq, Eq)]
#[wire(oneof(tag = u8), visit)]
enum Never {}

#[derive(Wire, Debug, PartialEq, Eq)]
#[wire(oneof(tag = string))]
enum Unnamed {
    #[wire(other)]
    Other(Str),
}

bitflags::bitflags! {
    #[derive(Wire, Debug, PartialEq, Eq)]
    #[wire(flags(u8), visit)]
    struct Bits: u8 {
        const ONE = 1;
    }
}

#[test]
fn every_attribute_at_once() {
    let value = Everything::<u8>::default()
        .with_len(1)
        .with_signed(-1)
        .with_list([2])
        .with_map([(3, 4)])
        .with_twice(5)
        .with_brief(1)
        .with_kind(Kind::A(Id(6), Bits::ONE))
        .with_tail("z");
    both_ways(at(2), &value, "4c 01 01 01 0002 01 03 0004 01 02 0505 01 0161 0161 06 01 7a");
    both_ways(at(2), &(Vec::<Never>::new(), Unnamed::Other("a".into())), "00 0161");
}

#[derive(Wire, Debug, PartialEq, Eq)]
#[wire(origin(rest), align = 2)]
struct File {
    #[wire(temp(offset: u8 = offset!(placed)), at = offset, null = 0)]
    placed: Option<Half>,
    #[wire(reserved = 1, pointer = u8, as(octal, digits = 1))]
    pointed: u8,
    #[wire(align(2, origin), until = { let mut seen = 0_u8; move |_| { seen += 1; seen == 1 } })]
    lens: Vec<u8>,
    #[wire(count = lens.len(), each(pass(lens, index!())))]
    turns: Vec<Turn>,
    #[wire(with(read = wire_core::Reader::read, write = |value, writer| writer.write(value)), reserved(bits = 8))]
    called: u8,
}

#[derive(Wire, Debug, PartialEq, Eq)]
#[wire(via(u8, read = Self, write = |half| half.0), bits = 4)]
struct Half(u8);

#[derive(Wire, Debug, PartialEq, Eq)]
#[wire(oneof(in_turn), context(lens: &[u8] = &[], index: usize = 0))]
enum Turn {
    #[wire(when = lens.get(*index).is_none())]
    Missing,
    Halves(#[wire(each(bits))] [Half; 2]),
}

#[test]
fn every_attribute_for_files_at_once() {
    let turns = vec![Turn::Halves([Half(1), Half(2)])];
    let file = File { placed: Some(Half(3)), pointed: 7, lens: vec![9], turns, called: 5 };
    both_ways(at(1), &file, "08 00 09 00 09 12 00 05  30 37");
}
