//! The keys that place a type's fields: byte order, bit fields, sizes, padding, and the forms of tags.

use std::net::{Ipv4Addr, Ipv6Addr};
use std::num::NonZero;

use wire_core::Wire;

use crate::harness::Decoder::{InPlace, Mixed};
use crate::harness::agree;

#[derive(Wire, Clone, Copy, Debug, Default, PartialEq)]
#[wire(oneof(tag = u8))]
enum Level {
    #[default]
    #[wire(tag = 0)]
    Low,
    #[wire(tag = 1, since = 2)]
    High,
    #[wire(tag = 4..=5)]
    Custom(u8),
}

bitflags::bitflags! {
    #[derive(Wire, Debug)]
    #[wire(be, flags(u16))]
    struct Modes: u16 {
        const ON = 1;
    }
}

#[test]
fn a_big_endian_type() {
    #[derive(Wire, Debug)]
    #[wire(le)]
    struct Little(u16);
    #[derive(Wire, Debug)]
    #[wire(be, magic(1u16))]
    struct Big(
        Vec<(u16, Little)>,
        [i16; 1],
        #[wire(len = u16, each(le))] Vec<u16>,
        Modes,
        NonZero<u16>,
        char,
    );

    let big = Big(vec![(1, Little(1))], [-2], vec![1], Modes::ON, NonZero::<u16>::MIN, 'a');
    agree(InPlace, &[(1, big, "0001 01 0001 0100 fffe 0001 0100 0001 0001 00000061")]);
}

#[test]
fn an_order_that_changes_from_item_to_item() {
    #[derive(Wire, Debug)]
    #[wire(big_if = is_big)]
    struct Item {
        is_big: bool,
        #[wire(magic(2u16))]
        len: u16,
        #[wire(count = len, each(len = u16))]
        names: Vec<String>,
    }

    let item = |is_big| Item { is_big, len: 1, names: vec!["a".into()] };
    agree(InPlace, &[(1, [item(true), item(false)], "01 0002 0001 0001 61  00 0200 0100 0100 61")]);
}

#[test]
fn bit_fields_of_every_kind_in_both_orders() {
    macro_rules! packed {
        ($name:ident $($order:ident)?) => {
            #[derive(Wire, Debug)]
            $(#[wire($order)])?
            struct $name(
                #[wire(bits = 3)] Level,
                #[wire(bits = 1)] bool,
                #[wire(bits = 9)] i16,
                #[wire(bits = 3)] Modes,
                u8,
                #[wire(bits = 1)] u8,
                #[wire(bits = 64)] u64,
                #[wire(bits = 7, via = u8)] char,
            );
        };
    }
    packed!(High);
    packed!(Low lsb_first);

    agree(
        InPlace,
        &[(1, High(Level::Custom(5), true, -2, Modes::ON, 7, 1, 1, 'a'), "bff1 07 8000000000000000 e1")],
    );
    agree(
        InPlace,
        &[(2, Low(Level::High, true, -2, Modes::ON, 7, 1, 1, 'a'), "e93f 07 0300000000000000 c2")],
    );
}

#[test]
fn bit_fields_that_may_be_absent() {
    #[derive(Wire, Debug)]
    struct Header {
        #[wire(bits = 1)]
        is_long: bool,
        #[wire(bits = 6, case(until = 2, bits = 7))]
        low: u8,
        #[wire(bits = 1, since = 2, lossless)]
        is_new: bool,
        #[wire(when = is_long, some(bits = 5))]
        high: Option<u8>,
        #[wire(when = is_long, bits = 3, default = 7)]
        last: u8,
    }

    let short = Header { is_long: false, low: 1, is_new: false, high: None, last: 7 };
    let long = Header { is_long: true, low: 1, is_new: true, high: Some(2), last: 1 };
    agree(InPlace, &[(1, short, "01"), (2, long, "83 11")]);
}

#[test]
fn a_size_and_padding_around_a_struct() {
    #[derive(Wire, Debug)]
    #[wire(magic(b"S"), sized(varuint, plus = 1), align = 4)]
    struct Section(u8, #[wire(align = 2, since = 2)] u8);

    agree(InPlace, &[(1, [Section(1, 0)], "53 05 01000000"), (2, [Section(1, 2)], "53 05 01 00 02 00")]);
}

#[test]
fn sizes_on_variants_and_ranges_of_tags() {
    #[derive(Wire, Debug)]
    #[wire(oneof(tag = i8), sized = u8)]
    enum Message {
        #[wire(tag = 0)]
        Empty,
        #[wire(tag = 1..3, since = 2, magic(9u8), sized = u16be)]
        Text(u8, #[wire(rest)] String),
        #[wire(tag = ..0)]
        Signal(i8, #[wire(trailing, some)] Option<u8>),
    }

    let text = Message::Text(2, "a".into());
    agree(
        InPlace,
        &[
            (1, Message::Empty, "00 00"),
            (2, text, "02 09 0001 61"),
            (1, Message::Signal(-1, Some(7)), "ff 01 07"),
        ],
    );
}

#[test]
fn tags_that_are_bytes_and_constants_by_name() {
    const END: &[u8; 2] = b"\x01\x00";
    const VERSION: u16 = 1;
    const NAME: &str = "n";
    #[derive(Wire, Debug)]
    #[wire(be, oneof(tag = [u8; 2]))]
    enum Chunk {
        #[wire(tag = b"\x01\x02", magic(VERSION), magic(NAME, len = u8), magic(END), magic(*END))]
        Start,
        #[wire(tag = END)]
        End,
        #[wire(other)]
        Other([u8; 2]),
    }

    agree(
        Mixed,
        &[
            (1, Chunk::Start, "0102 0001 016e 0100 0100"),
            (1, Chunk::End, "0100"),
            (1, Chunk::Other(*b"ab"), "6162"),
        ],
    );
}

#[test]
fn addresses() {
    agree(
        InPlace,
        &[(1, (Ipv4Addr::LOCALHOST, Ipv6Addr::LOCALHOST), "7f000001 00000000000000000000000000000001")],
    );
}

#[test]
fn an_order_that_cascades_and_a_tag_with_alternatives() {
    #[derive(Wire, Debug)]
    #[wire(oneof(tag = u16))]
    enum Inner {
        #[wire(tag = 0)]
        Empty,
        #[wire(tag = 1 | 4..=5)]
        Known(u16, #[wire(len = u16)] Vec<u32>),
    }
    #[derive(Wire, Debug)]
    #[wire(advisory)]
    struct Middle(Inner, #[wire(range = ..2, as = u24)] u32);
    #[derive(Wire, Debug)]
    #[wire(big_if = *is_big, cascade)]
    struct Outer {
        is_big: bool,
        middle: Middle,
    }

    let outer = |is_big, tag| Outer { is_big, middle: Middle(Inner::Known(tag, vec![2]), 3) };
    agree(
        InPlace,
        &[
            (1, outer(true, 1), "01 0001 0001 00000002 000003"),
            (1, outer(false, 5), "00 0500 0100 02000000 030000"),
        ],
    );
}
