//! The rows on padding, alignment and offsets.

use std::io::SeekFrom;

use binrw::{BinRead, BinWrite, FilePtr8};
use deku::prelude::*;
use wire_core::Wire;

use crate::compare::{
    binrw_reads, binrw_writes, hex, like_binrw, like_both, read_like_binrw, read_like_deku, we_read, we_write,
};

#[test]
fn reserved_bytes() {
    #[derive(Wire, BinRead, BinWrite, DekuRead, DekuWrite, Debug, PartialEq)]
    struct Spaced(
        #[wire(reserved = 2, reserved(1, after))]
        #[brw(pad_before = 2, pad_after = 1)]
        #[deku(pad_bytes_before = "2", pad_bytes_after = "1")]
        u8,
    );

    like_both(&Spaced(7), "0000 07 00");
    read_like_binrw(&Spaced(7), "ffff 07 ff");
    read_like_deku(&Spaced(7), "ffff 07 ff");
    assert_eq!([binrw_reads("0000 07"), we_read("0000 07")], [Some(Spaced(7)), None]);
}

#[test]
fn a_gap_from_the_data() {
    #[derive(Wire, BinRead, BinWrite, DekuRead, DekuWrite, Debug, PartialEq)]
    struct Spaced {
        len: u8,
        #[wire(temp(gap: Vec<u8> = vec![0; usize::from(*len)], count = len, advisory))]
        #[br(pad_before = len)]
        #[bw(pad_before = *len)]
        #[deku(seek_from_current = "*len")]
        value: u8,
    }

    like_both(&Spaced { len: 2, value: 7 }, "02 0000 07");
    read_like_binrw(&Spaced { len: 2, value: 7 }, "02 ffff 07");
    read_like_deku(&Spaced { len: 2, value: 7 }, "02 ffff 07");
}

#[test]
fn alignment() {
    #[derive(Wire, BinRead, BinWrite, Debug, PartialEq)]
    struct Entry {
        kind: u8,
        #[wire(align(4, origin), align(2, origin, after))]
        #[brw(align_before = 4, align_after = 2)]
        value: u8,
    }

    like_binrw(&(9_u8, Entry { kind: 1, value: 2 }), "09 01 0000 02 00");
}

#[test]
fn a_fixed_size() {
    #[derive(Wire, BinRead, BinWrite, Debug, PartialEq)]
    struct Slot {
        len: u8,
        #[wire(count = len, pad_to = 3)]
        #[br(count = len)]
        #[brw(pad_size_to = 3)]
        bytes: Vec<u8>,
    }

    like_binrw(&Slot { len: 1, bytes: vec![7] }, "01 070000");
    let long = Slot { len: 4, bytes: vec![7; 4] };
    assert_eq!([binrw_writes(&long), we_write(&long)], [Some(hex("04 07070707")), None]);
}

#[test]
fn a_pointer() {
    #[derive(Wire, BinRead, Debug, PartialEq)]
    struct Index {
        #[wire(pointer = u8)]
        #[br(parse_with = FilePtr8::parse)]
        target: u16,
        next: u8,
    }

    read_like_binrw(&Index { target: 0x0201, next: 9 }, "03 09 ff 0102");
    assert_eq!(we_write(&Index { target: 0x0201, next: 9 }), Some(hex("02 09 0102")));
}

#[test]
fn a_pointer_with_a_base() {
    #[derive(Wire, BinRead, Debug, PartialEq)]
    struct Index {
        #[wire(temp(offset: u8 = offset!(target) - 1), at = offset + 1)]
        #[br(parse_with = FilePtr8::parse, offset = 1)]
        target: u8,
    }

    read_like_binrw(&Index { target: 7 }, "01 ff 07");
}

#[test]
fn a_field_that_lies_elsewhere() {
    #[derive(Wire, BinRead, BinWrite, Debug, PartialEq)]
    struct Index {
        offset: u8,
        #[wire(at = offset)]
        #[br(seek_before = SeekFrom::Start(offset.into()), restore_position)]
        #[bw(seek_before = SeekFrom::Start((*offset).into()), restore_position)]
        target: u8,
        next: u8,
    }

    like_binrw(&Index { offset: 3, target: 7, next: 9 }, "03 09 00 07");
    let overlaid = Index { offset: 1, target: 7, next: 9 };
    assert_eq!([binrw_writes(&overlaid), we_write(&overlaid)], [Some(hex("01 09")), None]);
}

#[test]
fn going_on_from_an_offset() {
    #[derive(Wire, BinRead, BinWrite, DekuRead, DekuWrite, Debug, PartialEq)]
    struct Body(u8, u8);

    #[derive(Wire, BinRead, BinWrite, DekuRead, DekuWrite, Debug, PartialEq)]
    struct File {
        kind: u8,
        #[wire(at = 3)]
        #[brw(seek_before = SeekFrom::Start(3))]
        #[deku(seek_from_start = "3")]
        body: Body,
        #[wire(at = 0)]
        #[brw(seek_before = SeekFrom::Start(0))]
        #[deku(seek_rewind)]
        again: u8,
    }

    like_both(&File { kind: 1, body: Body(7, 8), again: 1 }, "01 0000 0708");
}

#[test]
fn fields_at_the_end_of_the_input() {
    #[derive(Wire, BinRead, DekuRead, Debug, PartialEq)]
    #[wire(origin(last = |all| all.len().checked_sub(2)))]
    struct Footer(
        #[br(seek_before = SeekFrom::End(-2))]
        #[deku(seek_from_end = "-2")]
        u8,
        u8,
    );

    read_like_binrw(&Footer(7, 8), "ffffff 0708");
    read_like_deku(&Footer(7, 8), "ffffff 0708");
}
