//! The rows on constants, rules and fields that follow from others.

use std::io::{self, Read, Seek, SeekFrom, Write};

use binrw::{BinRead, BinWrite, binrw};
use deku::prelude::*;
use wire_core::Wire;

use crate::compare::{
    all_refuse, binrw_reads, binrw_writes, deku_reads, deku_writes, hex, like_binrw, like_both, like_deku,
    read_like_binrw, read_like_deku, we_read, we_write,
};

#[test]
fn a_constant() {
    #[derive(Wire, BinRead, BinWrite, DekuRead, DekuWrite, Debug, PartialEq)]
    #[wire(magic(b"OK"))]
    #[brw(magic = b"OK")]
    #[deku(magic = b"OK")]
    struct File(
        #[wire(magic(b":"))]
        #[brw(magic = b":")]
        #[deku(magic = b":")]
        u8,
    );

    #[derive(Wire, BinRead, BinWrite, Debug, PartialEq)]
    struct Absent(
        #[wire(magic(b":"), when = false, some)]
        #[brw(magic = b":", if(false))]
        Option<u8>,
    );

    like_both(&File(7), "4f4b 3a 07");
    all_refuse::<File>("4f4b 3b 07");
    assert_eq!([we_write(&Absent(None)), binrw_writes(&Absent(None))], [Some(hex("3a")), Some(hex(""))]);
}

#[test]
fn a_rule_for_a_field() {
    #[derive(Wire, BinRead, BinWrite, DekuRead, DekuWrite, Debug, PartialEq)]
    struct Span {
        start: u8,
        #[wire(rule = start <= end)]
        #[br(assert(start <= end))]
        #[deku(assert = "start <= end")]
        end: u8,
        #[wire(rule = again == end)]
        #[br(assert(again == end))]
        #[deku(assert_eq = "*end")]
        again: u8,
    }

    like_both(&Span { start: 1, end: 2, again: 2 }, "01 02 02");
    all_refuse::<Span>("02 01 01");
    all_refuse::<Span>("01 02 03");
    let backwards = Span { start: 2, end: 1, again: 1 };
    assert_eq!([we_write(&backwards), deku_writes(&backwards)], [None, None]);
    assert_eq!(binrw_writes(&backwards), Some(hex("02 01 01")));
}

#[test]
fn a_rule_for_a_whole_value() {
    #[derive(Wire, BinRead, BinWrite, Debug, PartialEq)]
    #[wire(validate = Self::check)]
    #[brw(assert(self.check().is_ok()))]
    struct Span(u8, u8);

    impl Span {
        fn check(&self) -> Result<(), &'static str> {
            if self.0 <= self.1 { Ok(()) } else { Err("it ends before it starts") }
        }
    }

    like_binrw(&Span(1, 2), "01 02");
    assert_eq!([we_read::<Span>("02 01"), binrw_reads("02 01")], [None, None]);
    assert_eq!([we_write(&Span(2, 1)), binrw_writes(&Span(2, 1))], [None, None]);
}

#[test]
fn a_field_that_is_written_from_others() {
    #[derive(Wire, BinRead, BinWrite, DekuRead, DekuWrite, Debug, PartialEq)]
    struct Circle {
        radius: u8,
        #[wire(computed = radius * 2, advisory)]
        #[bw(map = |_| radius * 2)]
        #[deku(update = "self.radius * 2")]
        width: u8,
    }

    like_both(&Circle { radius: 3, width: 6 }, "03 06");
    let mut stale = Circle { radius: 3, width: 0 };
    read_like_binrw(&stale, "03 00");
    read_like_deku(&stale, "03 00");
    assert_eq!([we_write(&stale), binrw_writes(&stale)], [Some(hex("03 06")), Some(hex("03 06"))]);
    assert_eq!(deku_writes(&stale), Some(hex("03 00")));
    stale.update().unwrap();
    assert_eq!(deku_writes(&stale), Some(hex("03 06")));
}

#[test]
fn on_the_wire_but_not_in_the_struct() {
    #[binrw]
    #[derive(Wire, Debug, PartialEq)]
    struct ForBinrw {
        #[br(temp)]
        #[bw(calc = radius * 2)]
        _width: u8,
        #[wire(temp(width: u8 = radius * 2))]
        radius: u8,
    }

    #[deku_derive(DekuRead, DekuWrite)]
    #[derive(Wire, Debug, PartialEq)]
    struct ForDeku {
        #[deku(temp, temp_value = "radius * 2")]
        width: u8,
        #[wire(temp(width: u8 = radius * 2, advisory))]
        radius: u8,
    }

    like_binrw(&ForBinrw { radius: 3 }, "06 03");
    like_deku(&ForDeku { radius: 3 }, "06 03");
    assert_eq!([binrw_reads("00 03"), we_read("00 03")], [Some(ForBinrw { radius: 3 }), None]);
    assert_eq!(deku_reads::<ForDeku>("00 03").unwrap(), we_read("00 03").unwrap());
}

/// A stream that keeps the exclusive or of the bytes that pass through it.
struct Parity<S> {
    stream: S,
    so_far: u8,
}

fn parity(bytes: &[u8]) -> u8 {
    bytes.iter().fold(0, |parity, byte| parity ^ byte)
}

impl<S: Read> Read for Parity<S> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let len = self.stream.read(out)?;
        self.so_far ^= parity(&out[..len]);
        Ok(len)
    }
}

impl<S: Write> Write for Parity<S> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let len = self.stream.write(bytes)?;
        self.so_far ^= parity(&bytes[..len]);
        Ok(len)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush()
    }
}

impl<S: Seek> Seek for Parity<S> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.stream.seek(to)
    }
}

#[test]
fn a_checksum() {
    #[binrw]
    #[derive(Wire, Debug, PartialEq)]
    #[brw(stream = stream, map_stream = |stream| Parity { stream, so_far: 0 })]
    struct Frame {
        #[wire(temp(check: u8, checksum(with = parity), after))]
        data: [u8; 2],
        #[br(temp, assert(stream.so_far == 0))]
        #[bw(calc = stream.so_far)]
        _check: u8,
    }

    like_binrw(&Frame { data: [3, 5] }, "0305 06");
    assert_eq!([we_read::<Frame>("0305 07"), binrw_reads("0305 07")], [None, None]);
}
