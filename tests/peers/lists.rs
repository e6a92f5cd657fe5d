//! The rows on lists and text.

use std::ffi::CString;

use binrw::helpers::{until, until_eof, until_exclusive};
use binrw::io::TakeSeekExt;
use binrw::{BinRead, BinWrite, NullString, NullWideString, binrw};
use deku::prelude::*;
use wire_core::Wire;

use crate::compare::{
    all_refuse, binrw_reads, binrw_writes, deku_reads, deku_writes, hex, like_binrw, like_both, like_deku,
    read_like_binrw, we_read, we_write,
};

#[test]
fn a_count_from_a_field() {
    #[derive(Wire, BinRead, BinWrite, DekuRead, DekuWrite, Debug, PartialEq)]
    struct Points {
        pairs: u8,
        #[wire(count = pairs * 2)]
        #[br(count = pairs * 2)]
        #[deku(count = "pairs * 2")]
        values: Vec<u8>,
    }

    like_both(&Points { pairs: 1, values: vec![7, 8] }, "01 0708");
    all_refuse::<Points>("02 0708");
    let stale = Points { pairs: 2, values: vec![7] };
    assert_eq!([binrw_writes(&stale), deku_writes(&stale)], [Some(hex("02 07")), Some(hex("02 07"))]);
    assert_eq!(we_write(&stale), None);
}

#[test]
fn a_count_right_before_the_list() {
    #[binrw]
    #[derive(Wire, Debug, PartialEq)]
    struct ForBinrw {
        #[bw(try_calc = items.len().try_into())]
        len: u8,
        #[wire(len = u8)]
        #[br(count = len)]
        items: Vec<u8>,
    }

    #[deku_derive(DekuRead, DekuWrite)]
    #[derive(Wire, Debug, PartialEq)]
    struct ForDeku {
        #[deku(temp, temp_value = "items.len().try_into()?")]
        len: u8,
        #[wire(len = u8)]
        #[deku(count = "len")]
        items: Vec<u8>,
    }

    like_binrw(&ForBinrw { items: vec![7, 8] }, "02 0708");
    like_deku(&ForDeku { items: vec![7, 8] }, "02 0708");
}

#[test]
fn a_size_in_bytes() {
    #[derive(Wire, BinRead, BinWrite, DekuRead, DekuWrite, Debug, PartialEq)]
    struct Section {
        size: u8,
        #[wire(size = size, rest)]
        #[br(map_stream = |input| input.take_seek(size.into()), parse_with = until_eof)]
        #[deku(bytes_read = "size")]
        pairs: Vec<[u8; 2]>,
        last: u8,
    }

    #[derive(Wire, BinRead, Debug, PartialEq)]
    struct Roomy(
        #[wire(size = 2)]
        #[br(map_stream = |input| input.take_seek(2))]
        u8,
    );

    like_both(&Section { size: 4, pairs: vec![[1, 2], [3, 4]], last: 9 }, "04 0102 0304 09");
    assert_eq!([binrw_reads("01 02"), we_read("01 02")], [Some(Roomy(1)), None]);
}

#[test]
fn a_size_in_bits() {
    #[derive(Wire, DekuRead, DekuWrite, Debug, PartialEq)]
    struct Key {
        #[wire(rule = bits.is_multiple_of(8))]
        bits: u8,
        #[wire(size = bits / 8, rest)]
        #[deku(bits_read = "bits")]
        bytes: Vec<u8>,
    }

    like_deku(&Key { bits: 16, bytes: vec![7, 8] }, "10 0708");
    assert_eq!([we_read::<Key>("09 07"), deku_reads("09 07")], [None, None]);
}

#[test]
fn up_to_and_with_an_item() {
    #[derive(Wire, BinRead, BinWrite, DekuRead, DekuWrite, Debug, PartialEq)]
    struct Climb {
        top: u8,
        #[wire(until = |height| height >= top)]
        #[br(parse_with = until(|height| *height >= top))]
        #[deku(until = "|height: &u8| height >= top")]
        heights: Vec<u8>,
        last: u8,
    }

    like_both(&Climb { top: 5, heights: vec![1, 4, 6], last: 9 }, "05 010406 09");
    all_refuse::<Climb>("05 0104");
    let endless = Climb { top: 5, heights: vec![1], last: 9 };
    assert!(binrw_writes(&endless).is_some() && deku_writes(&endless).is_some());
    assert_eq!(we_write(&endless), None);
}

#[test]
fn up_to_a_terminator() {
    #[derive(Wire, BinRead, BinWrite, Debug, PartialEq)]
    struct Words(
        #[wire(terminator = 0)]
        #[br(parse_with = until_exclusive(|word| *word == 0))]
        Vec<u16>,
    );

    read_like_binrw(&Words(vec![5]), "0500 0000");
    assert_eq!(we_write(&Words(vec![5])), Some(hex("0500 0000")));
    assert_eq!(binrw_writes(&Words(vec![5])), Some(hex("0500")));
}

#[test]
fn up_to_the_end() {
    #[derive(Wire, BinRead, BinWrite, DekuRead, DekuWrite, Debug, PartialEq)]
    struct Pairs(
        #[wire(rest)]
        #[br(parse_with = until_eof)]
        #[deku(read_all)]
        Vec<[u8; 2]>,
    );

    like_both(&Pairs(vec![[1, 2], [3, 4]]), "0102 0304");
    assert_eq!(binrw_reads("0102 03"), Some(Pairs(vec![[1, 2]])));
    assert_eq!([we_read::<Pairs>("0102 03"), deku_reads("0102 03")], [None, None]);
}

#[test]
fn text_up_to_a_zero() {
    #[derive(Wire, BinRead, BinWrite, DekuRead, DekuWrite, Debug, PartialEq)]
    struct Name(
        #[br(try_map = |text: NullString| CString::new(text.0))]
        #[bw(map = |text| NullString(text.as_bytes().into()))]
        CString,
        u8,
    );

    like_both(&Name(c"hi".into(), 9), "6869 00 09");
}

#[test]
fn wide_text_up_to_a_zero() {
    #[derive(Wire, BinRead, BinWrite, Debug, PartialEq)]
    struct Name(
        #[wire(as = utf16, terminator = 0)]
        #[br(try_map = |text: NullWideString| text.try_into())]
        #[bw(map = |text| NullWideString::from(text.as_str()))]
        String,
    );

    like_binrw(&Name("hé".into()), "6800 e900 0000");
}
