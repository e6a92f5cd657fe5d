//! The rows on enums.

use binrw::{BinRead, BinWrite};
use deku::prelude::*;
use wire_core::Wire;

use crate::compare::{
    all_refuse, binrw_reads, binrw_writes, hex, like_binrw, like_both, like_deku, read_like_deku, we_read,
    we_write,
};

#[test]
fn named_numbers() {
    #[derive(Wire, BinRead, BinWrite, DekuRead, DekuWrite, Clone, Copy, Debug, PartialEq)]
    #[wire(oneof(tag = i16be))]
    #[brw(big, repr = i16)]
    #[deku(id_type = "i16", id_endian = "big")]
    #[repr(i16)]
    enum Gear {
        Reverse = -1,
        First = 1,
    }

    like_both(&Gear::Reverse, "ffff");
    like_both(&Gear::First, "0001");
    all_refuse::<Gear>("0000");
}

#[test]
fn a_tag_for_each_variant() {
    #[derive(Wire, BinRead, BinWrite, DekuRead, DekuWrite, Debug, PartialEq)]
    #[wire(oneof(tag = [u8; 2]))]
    #[deku(id_type = "[u8; 2]")]
    enum Order {
        #[wire(tag = b"GO")]
        #[brw(magic = b"GO")]
        #[deku(id = b"GO")]
        Go(u8),
        #[wire(tag = b"NO")]
        #[brw(magic = b"NO")]
        #[deku(id = b"NO")]
        Stop,
    }

    like_both(&Order::Go(7), "474f 07");
    like_both(&Order::Stop, "4e4f");
}

#[test]
fn a_constant_before_the_tag() {
    #[derive(Wire, BinRead, BinWrite, DekuRead, DekuWrite, Debug, PartialEq)]
    #[wire(oneof(tag = u8))]
    #[brw(magic = b"!")]
    #[deku(magic = b"!", id_type = "u8")]
    enum Order {
        #[wire(tag = 1)]
        #[brw(magic = 1u8)]
        #[deku(id = 1)]
        Go(u8),
    }

    #[derive(Wire, BinRead, BinWrite, DekuRead, DekuWrite, Debug, PartialEq)]
    struct Message(#[wire(magic(b"!"))] Order);

    like_both(&Message(Order::Go(7)), "21 01 07");
}

#[test]
fn several_tags_for_a_variant() {
    #[derive(Wire, DekuRead, DekuWrite, Debug, PartialEq)]
    #[wire(oneof(tag = u8))]
    #[deku(id_type = "u8")]
    enum Report {
        #[wire(tag = 1 | 4..=5)]
        #[deku(id_pat = "1 | 4..=5")]
        Known(u8, u8),
    }

    like_deku(&Report::Known(4, 7), "04 07");
}

#[test]
fn unknown_tags_kept() {
    #[derive(Wire, BinRead, BinWrite, DekuRead, DekuWrite, Debug, PartialEq)]
    #[wire(oneof(tag = u8))]
    #[deku(id_type = "u8")]
    enum Order {
        #[wire(tag = 1)]
        #[brw(magic = 1u8)]
        #[deku(id = 1)]
        Go(u8),
        #[wire(other)]
        #[deku(id_pat = "_")]
        Unknown(u8),
    }

    like_both(&Order::Go(7), "01 07");
    like_both(&Order::Unknown(9), "09");
    assert_eq!([binrw_reads("01"), we_read("01")], [Some(Order::Unknown(1)), None]);
}

#[test]
fn unknown_tags_dropped() {
    #[derive(Wire, DekuRead, DekuWrite, Clone, Copy, Debug, PartialEq)]
    #[wire(oneof(tag = u8))]
    #[deku(id_type = "u8")]
    #[repr(u8)]
    enum Sky {
        Rain = 1,
        #[wire(other)]
        #[deku(default)]
        Unknown = 0xff,
    }

    like_deku(&Sky::Rain, "01");
    like_deku(&Sky::Unknown, "ff");
    read_like_deku(&Sky::Unknown, "09");
}

#[test]
fn a_tag_from_a_field() {
    #[derive(Wire, BinRead, BinWrite, DekuRead, DekuWrite, Debug, PartialEq)]
    #[wire(oneof(tag = u8))]
    #[br(import(kind: u8))]
    #[deku(ctx = "kind: u8", id = "kind")]
    enum Body {
        #[wire(tag = 1)]
        #[br(pre_assert(kind == 1))]
        #[deku(id = 1)]
        Key(u8),
        #[wire(tag = 2)]
        #[br(pre_assert(kind == 2))]
        #[deku(id = 2)]
        Click(u8, u8),
    }

    #[derive(Wire, BinRead, BinWrite, DekuRead, DekuWrite, Debug, PartialEq)]
    struct Event {
        kind: u8,
        time: u8,
        #[wire(oneof(from = kind))]
        #[br(args(kind))]
        #[deku(ctx = "*kind")]
        body: Body,
    }

    like_both(&Event { kind: 1, time: 9, body: Body::Key(7) }, "01 09 07");
    like_both(&Event { kind: 2, time: 9, body: Body::Click(7, 8) }, "02 09 0708");
    all_refuse::<Event>("03 09 07");
}

#[test]
fn a_condition_on_a_variant() {
    #[derive(Wire, BinRead, BinWrite, DekuRead, DekuWrite, Debug, PartialEq)]
    #[wire(oneof(in_turn), context(major: u8, minor: u8))]
    #[br(import(major: u8, minor: u8))]
    #[deku(ctx = "major: u8, minor: u8", id = "major, minor")]
    enum Body {
        #[wire(when = matches!((major, minor), (1, 0..=4)))]
        #[br(pre_assert(matches!((major, minor), (1, 0..=4))))]
        #[deku(id_pat = "(1, 0..=4)")]
        Early(u8),
        #[deku(id_pat = "_")]
        Late(u8, u8),
    }

    #[derive(Wire, BinRead, BinWrite, DekuRead, DekuWrite, Debug, PartialEq)]
    struct File {
        major: u8,
        minor: u8,
        #[wire(pass(*major, *minor))]
        #[br(args(major, minor))]
        #[deku(ctx = "*major, *minor")]
        body: Body,
    }

    like_both(&File { major: 1, minor: 4, body: Body::Early(7) }, "01 04 07");
    like_both(&File { major: 1, minor: 5, body: Body::Late(7, 8) }, "01 05 0708");
}

#[test]
fn variants_that_are_tried_in_turn() {
    #[derive(Wire, BinRead, BinWrite, Debug, PartialEq)]
    #[wire(oneof(in_turn))]
    enum Token {
        #[wire(magic(b"<<"))]
        #[brw(magic = b"<<")]
        Shift,
        Digit {
            #[wire(range = ..10)]
            #[br(assert(digit < 10))]
            digit: u8,
        },
        Byte(u8),
    }

    like_binrw(&[Token::Shift, Token::Digit { digit: 3 }, Token::Byte(b'a')], "3c3c 03 61");
    assert_eq!([binrw_writes(&Token::Byte(3)), we_write(&Token::Byte(3))], [Some(hex("03")), None]);
}
