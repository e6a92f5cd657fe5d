//! The rows on fields that may be absent.

use binrw::{BinRead, BinWrite};
use deku::prelude::*;
use wire_core::Wire;

use crate::compare::{
    binrw_reads, binrw_writes, deku_writes, hex, like_binrw, like_both, like_deku, read_like_binrw,
    read_like_deku, we_read, we_write,
};

#[test]
fn a_condition() {
    #[derive(Wire, BinRead, BinWrite, DekuRead, DekuWrite, Debug, PartialEq)]
    struct Light {
        mode: u8,
        #[wire(when = *mode == 1, some)]
        #[br(if(mode == 1))]
        #[deku(cond = "*mode == 1")]
        hue: Option<u8>,
    }

    #[derive(Wire, BinRead, BinWrite, DekuRead, DekuWrite, Debug, PartialEq)]
    struct Dimmer {
        mode: u8,
        #[wire(when = *mode == 1, default = 100)]
        #[br(if(mode == 1, 100))]
        #[deku(cond = "*mode == 1", default = "100")]
        level: u8,
    }

    like_both(&Light { mode: 1, hue: Some(7) }, "01 07");
    like_both(&Light { mode: 0, hue: None }, "00");
    let full = Dimmer { mode: 0, level: 100 };
    read_like_binrw(&full, "00");
    read_like_deku(&full, "00");
    assert_eq!(we_write(&full), Some(hex("00")));
    assert_eq!([binrw_writes(&full), deku_writes(&full)], [Some(hex("00 64")), Some(hex("00 64"))]);
}

#[test]
fn a_condition_to_skip_on() {
    #[derive(Wire, DekuRead, DekuWrite, Debug, PartialEq)]
    struct Dimmer {
        is_full: bool,
        #[wire(when = !is_full, default = 100)]
        #[deku(skip, cond = "*is_full", default = "100")]
        level: u8,
    }

    like_deku(&Dimmer { is_full: true, level: 100 }, "01");
    like_deku(&Dimmer { is_full: false, level: 7 }, "00 07");
}

#[test]
fn never_on_the_wire() {
    #[derive(Wire, BinRead, BinWrite, DekuRead, DekuWrite, Debug, PartialEq)]
    struct Cached {
        #[wire(skip)]
        #[brw(ignore)]
        #[deku(skip)]
        hits: u8,
        key: u8,
    }

    like_both(&Cached { hits: 0, key: 7 }, "07");
}

#[test]
fn not_on_the_wire_but_worked_out() {
    #[derive(Wire, BinRead, BinWrite, DekuRead, DekuWrite, Debug, PartialEq)]
    struct Circle {
        radius: u8,
        #[wire(skip, default = radius * 2)]
        #[br(calc = radius * 2)]
        #[bw(ignore)]
        #[deku(skip, default = "radius * 2")]
        width: u8,
    }

    like_both(&Circle { radius: 3, width: 6 }, "03");
}

#[test]
fn worked_out_or_else_an_error() {
    #[derive(Wire, BinRead, BinWrite, Debug, PartialEq)]
    struct Glyph {
        code: u32,
        #[wire(via((), try_read = |()| char::try_from(*code), write = |_| ()))]
        #[br(try_calc = char::try_from(code))]
        #[bw(ignore)]
        letter: char,
    }

    like_binrw(&Glyph { code: 0x61, letter: 'a' }, "61000000");
    assert_eq!([we_read::<Glyph>("00d80000"), binrw_reads("00d80000")], [None, None]);
}

#[test]
fn a_field_that_the_input_may_end_before() {
    #[derive(Wire, BinRead, BinWrite, Debug, PartialEq)]
    struct Reply {
        code: u8,
        #[wire(trailing, some)]
        #[br(try)]
        detail: Option<[u8; 2]>,
    }

    like_binrw(&Reply { code: 1, detail: Some([2, 3]) }, "01 0203");
    like_binrw(&Reply { code: 1, detail: None }, "01");
    assert_eq!([binrw_reads("01 02"), we_read("01 02")], [Some(Reply { code: 1, detail: None }), None]);
}

#[test]
fn a_field_that_may_fail_to_read() {
    #[derive(Wire, BinRead, BinWrite, Debug, PartialEq)]
    #[wire(magic(b"X"))]
    #[brw(magic = b"X")]
    struct Extension(u8);

    #[derive(Wire)]
    #[wire(oneof(in_turn))]
    enum Attempt {
        Found(#[wire(magic(b"X"))] u8),
        Missing,
    }

    impl Attempt {
        fn of(extension: &Option<Extension>) -> Self {
            extension.as_ref().map_or(Self::Missing, |extension| Self::Found(extension.0))
        }

        fn found(self) -> Option<Extension> {
            if let Self::Found(byte) = self { Some(Extension(byte)) } else { None }
        }
    }

    #[derive(Wire, BinRead, BinWrite, Debug, PartialEq)]
    struct Record {
        #[wire(via(Attempt, read = Attempt::found, write = Attempt::of))]
        #[br(try)]
        extension: Option<Extension>,
        last: u8,
    }

    like_binrw(&Record { extension: Some(Extension(7)), last: 9 }, "5807 09");
    like_binrw(&Record { extension: None, last: 9 }, "09");
}

#[test]
fn one_direction() {
    #[derive(Wire, BinRead, DekuRead, Debug, PartialEq)]
    #[wire(decode_only)]
    struct Received(u8);

    #[derive(Wire, BinWrite, DekuWrite)]
    #[wire(encode_only)]
    struct Sent(u8);

    read_like_binrw(&Received(7), "07");
    read_like_deku(&Received(7), "07");
    for bytes in [we_write(&Sent(7)), binrw_writes(&Sent(7)), deku_writes(&Sent(7))] {
        assert_eq!(bytes, Some(hex("07")));
    }
}
