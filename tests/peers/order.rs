//! The rows on byte order.

use binrw::{BinRead, BinWrite};
use deku::ctx::Endian;
use deku::prelude::*;
use wire_core::Wire;

use crate::compare::{like_binrw, like_both};

/// A type that declares no order.
#[derive(Wire, BinRead, BinWrite, DekuRead, DekuWrite, Debug, PartialEq)]
#[deku(ctx = "order: Endian", endian = "order")]
struct Follows(u16);

#[test]
fn byte_order_of_a_type() {
    #[derive(Wire, BinRead, BinWrite, DekuRead, DekuWrite, Debug, PartialEq)]
    #[wire(le, cascade)]
    #[brw(little)]
    #[deku(ctx = "_: Endian", endian = "little")]
    struct Stays(Follows);

    #[derive(Wire, BinRead, BinWrite, DekuRead, DekuWrite, Debug, PartialEq)]
    #[wire(be, cascade)]
    #[brw(big)]
    #[deku(endian = "big")]
    struct Header(u16, Follows, Stays);

    like_both(&Header(1, Follows(2), Stays(Follows(3))), "0001 0002 0300");
}

#[test]
fn byte_order_of_a_field() {
    #[derive(Wire, BinRead, BinWrite, DekuRead, DekuWrite, Debug, PartialEq)]
    #[wire(cascade)]
    #[deku(endian = "little")]
    struct Mixed {
        little: u16,
        #[wire(be)]
        #[brw(big)]
        #[deku(endian = "big")]
        number: u16,
        #[wire(each(be))]
        #[brw(big)]
        #[deku(endian = "big")]
        list: [u16; 2],
        #[wire(big_if = true)]
        #[brw(big)]
        #[deku(endian = "big")]
        nested: Follows,
    }

    #[derive(Wire, BinRead, BinWrite, Debug, PartialEq)]
    struct Marked(
        #[wire(be, magic(0x0102u16, be))]
        #[brw(big, magic = 0x0102u16)]
        u16,
    );

    like_both(&Mixed { little: 1, number: 2, list: [3, 4], nested: Follows(5) }, "0100 0002 0003 0004 0005");
    like_binrw(&Marked(7), "0102 0007");
}

#[test]
fn byte_order_of_a_variant() {
    #[derive(Wire, BinRead, BinWrite, Debug, PartialEq)]
    #[wire(be, oneof(in_turn))]
    #[brw(big)]
    enum Stamp {
        #[wire(magic(0xfeffu16))]
        #[brw(magic = 0xfeffu16)]
        Network(u16),
        #[wire(magic(0xfeffu16, le))]
        #[brw(little, magic = 0xfeffu16)]
        Intel(#[wire(le)] u16),
    }

    like_binrw(&[Stamp::Network(1), Stamp::Intel(2)], "feff 0001  fffe 0200");
}

#[test]
fn byte_order_from_the_data() {
    #[derive(Wire, BinRead, BinWrite, DekuRead, DekuWrite, Debug, PartialEq)]
    struct Sample {
        order: u8,
        #[wire(big_if = *order == b'B')]
        #[br(is_big = order == b'B')]
        #[bw(is_big = *order == b'B')]
        #[deku(endian = "if *order == b'B' { Endian::Big } else { Endian::Little }")]
        level: u16,
    }

    like_both(&Sample { order: b'B', level: 1 }, "42 0001");
    like_both(&Sample { order: b'l', level: 1 }, "6c 0100");
}

#[test]
fn byte_order_from_the_caller() {
    #[derive(Wire, BinRead, BinWrite, DekuRead, DekuWrite, Debug, PartialEq)]
    #[wire(context(is_big: bool), big_if = *is_big)]
    #[deku(ctx = "order: Endian", endian = "order")]
    struct Word(u16);

    #[derive(Wire, BinRead, BinWrite, DekuRead, DekuWrite, Debug, PartialEq)]
    struct Caller {
        #[wire(pass(true))]
        #[brw(big)]
        #[deku(ctx = "Endian::Big")]
        big: Word,
        #[wire(pass(false))]
        #[brw(little)]
        #[deku(ctx = "Endian::Little")]
        little: Word,
    }

    like_both(&Caller { big: Word(1), little: Word(2) }, "0001 0200");
    let theirs = Word::read_be(&mut std::io::Cursor::new([0, 1])).unwrap();
    assert_eq!(wire_core::from_slice_with(&[0, 1], true), Ok(theirs));
}
