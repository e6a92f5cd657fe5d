//! Fields whose values follow from the others.

use wire_core::Wire;

use crate::harness::Decoder::InPlace;
use crate::harness::agree;

/// It misses most damage, so that the harness finds new values.
fn weak_sum(bytes: &[u8]) -> u8 {
    bytes.iter().filter(|&&byte| byte == 2).count() as u8
}

#[derive(Wire, Debug)]
#[wire(oneof(tag = u8))]
enum Body {
    #[wire(tag = 0)]
    Empty,
    #[wire(tag = 1, until = 2)]
    #[wire(tag = 3, since = 2)]
    Bytes(#[wire(rest)] Vec<u8>),
}

#[test]
fn counts_flags_and_tags() {
    #[derive(Wire, Debug)]
    struct Message {
        #[wire(varuint, computed = items.len())]
        len: u32,
        #[wire(computed = note.is_some(), since = 2)]
        has_note: bool,
        #[wire(computed = tag!(body))]
        kind: u8,
        #[wire(count = len)]
        items: Vec<u8>,
        #[wire(when = has_note, some)]
        note: Option<u8>,
        #[wire(oneof(from = kind))]
        body: Body,
    }

    let old =
        Message { len: 0, has_note: false, kind: 1, items: vec![], note: None, body: Body::Bytes(vec![]) };
    let new = Message {
        len: 1,
        has_note: true,
        kind: 3,
        items: vec![7],
        note: Some(8),
        body: Body::Bytes(vec![9]),
    };
    agree(InPlace, &[(1, old, "00 01"), (2, new, "01 01 03 07 08 09")]);
}

#[test]
fn sizes_in_bits_and_in_either_order() {
    #[derive(Wire, Debug)]
    #[wire(lsb_first)]
    struct Message {
        #[wire(bits = 1)]
        is_big: bool,
        #[wire(bits = 10, computed = size!(first) + 1)]
        first_size: u16,
        #[wire(bits = 5)]
        spare: u8,
        #[wire(big_if = is_big, align = 4, as = u24, computed = size!(second))]
        second_size: usize,
        #[wire(size = first_size - 1, rest)]
        first: Vec<u8>,
        #[wire(size = second_size, align = 2, rest)]
        second: String,
    }

    let message = Message {
        is_big: true,
        first_size: 3,
        spare: 31,
        second_size: 1,
        first: vec![7, 8],
        second: "a".into(),
    };
    agree(InPlace, &[(1, message, "07f8 0000 000001 0708 00 61")]);
}

#[test]
fn checksums_before_inside_and_after_what_they_cover() {
    #[derive(Wire, Debug)]
    #[wire(magic(2u8))]
    struct Inner {
        #[wire(checksum(with = |bytes| [weak_sum(bytes), 9], over = data))]
        before: [u8; 2],
        #[wire(checksum(with = weak_sum, over = ..))]
        inside: u8,
        data: [u8; 2],
    }
    #[derive(Wire, Debug)]
    #[wire(sized = varuint)]
    struct Outer {
        inner: Inner,
        #[wire(since = 2, be, checksum(with = |bytes| weak_sum(bytes).into()))]
        after: u16,
    }

    let outer = |after| Outer { inner: Inner { before: [1, 9], inside: 2, data: [2, 7] }, after };
    agree(InPlace, &[(1, outer(0), "06 02 0109 02 0207"), (2, outer(3), "08 02 0109 02 0207 0003")]);
}
