//! The rows on conversions and codecs of one's own.

use std::io::{self, Read, Seek, SeekFrom, Write};
use std::net::Ipv4Addr;

use binrw::{BinRead, BinResult, BinWrite};
use deku::prelude::*;
use wire_core::{Wire, from_slice, to_vec};

use crate::compare::{all_refuse, like_binrw, like_both, read_like_deku};

#[test]
fn a_conversion() {
    #[derive(Wire, BinRead, BinWrite, DekuRead, Debug, PartialEq)]
    struct Volts(
        #[wire(via(u8, read = |halves| f32::from(halves) / 2.0, write = |volts| (volts * 2.0) as u8))]
        #[br(map = |halves: u8| f32::from(halves) / 2.0)]
        #[bw(map = |volts| (volts * 2.0) as u8)]
        #[deku(map = "|halves: u8| Ok::<_, DekuError>(f32::from(halves) / 2.0)")]
        f32,
    );

    like_binrw(&Volts(1.5), "03");
    read_like_deku(&Volts(1.5), "03");
}

#[test]
fn a_conversion_that_can_fail() {
    #[derive(Wire, BinRead, BinWrite, DekuRead, Debug, PartialEq)]
    struct Small(
        #[wire(via(i8, try_read = u8::try_from, try_write = |small| i8::try_from(*small)))]
        #[br(try_map = |raw: i8| u8::try_from(raw))]
        #[bw(try_map = |small| i8::try_from(*small))]
        #[deku(map = "|raw: i8| u8::try_from(raw)")]
        u8,
    );

    like_binrw(&Small(7), "07");
    read_like_deku(&Small(7), "07");
    all_refuse::<Small>("ff");
}

#[test]
fn a_conversion_by_traits() {
    #[derive(Clone, Debug, PartialEq)]
    struct Port(u16);

    impl From<u16> for Port {
        fn from(number: u16) -> Self {
            Self(number)
        }
    }

    impl From<Port> for u16 {
        fn from(port: Port) -> Self {
            port.0
        }
    }

    impl From<&Port> for u16 {
        fn from(port: &Port) -> Self {
            port.0
        }
    }

    #[derive(Wire, BinRead, BinWrite, Debug, PartialEq)]
    struct Listen(
        #[wire(via = u16)]
        #[brw(repr = u16)]
        Port,
    );

    like_binrw(&Listen(Port(80)), "5000");
}

#[test]
fn a_conversion_of_a_whole_type() {
    #[derive(Wire, BinRead, BinWrite, Debug, PartialEq)]
    #[wire(via(u32, read = |bits| Self(bits.into()), write = |host| host.0.to_bits()))]
    #[br(map = |bits: u32| Self(bits.into()))]
    #[bw(map = |host: &Self| host.0.to_bits())]
    struct Host(Ipv4Addr);

    like_binrw(&Host(Ipv4Addr::new(1, 2, 3, 4)), "04030201");
}

#[test]
fn a_codec_of_your_own() {
    fn read_masked(reader: &mut wire_core::Reader<'_>, mask: u8) -> wire_core::Result<u8> {
        Ok(reader.read::<u8>()? ^ mask)
    }

    fn write_masked(byte: &u8, writer: &mut wire_core::Writer<'_>, mask: u8) -> wire_core::Result<()> {
        writer.write(&(byte ^ mask))
    }

    #[binrw::parser(reader)]
    fn parse_masked(mask: u8) -> BinResult<u8> {
        Ok(u8::read(reader)? ^ mask)
    }

    #[binrw::writer(writer)]
    fn print_masked(byte: &u8, mask: u8) -> BinResult<()> {
        (byte ^ mask).write(writer)
    }

    #[derive(Wire, BinRead, BinWrite, DekuRead, DekuWrite, Debug, PartialEq)]
    struct Masked {
        mask: u8,
        #[wire(with(read = read_masked, write = write_masked), pass(*mask))]
        #[br(parse_with = parse_masked, args(mask))]
        #[bw(write_with = print_masked, args(*mask))]
        #[deku(reader = "u8::from_reader_with_ctx(deku::reader, ()).map(|byte| byte ^ mask)")]
        #[deku(writer = "(byte ^ mask).to_writer(deku::writer, ())")]
        byte: u8,
    }

    like_both(&Masked { mask: 0xf0, byte: 0x12 }, "f0 e2");
}

/// A stream that inverts each byte that passes through it.
struct Inverted<S>(S);

impl<S: Read> Read for Inverted<S> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let len = self.0.read(out)?;
        out[..len].iter_mut().for_each(|byte| *byte = !*byte);
        Ok(len)
    }
}

impl<S: Write> Write for Inverted<S> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(&inverted(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

impl<S: Seek> Seek for Inverted<S> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.0.seek(to)
    }
}

fn inverted(bytes: &[u8]) -> Vec<u8> {
    bytes.iter().map(|byte| !byte).collect()
}

#[test]
fn a_filter_over_the_bytes() {
    #[derive(Wire, BinRead, BinWrite, Debug, PartialEq)]
    struct Hidden(
        #[wire(count = 2, via(
            Vec<u8>,
            try_read = |bytes| from_slice(&inverted(&bytes)),
            try_write = |number| to_vec(number).map(|bytes| inverted(&bytes)),
        ))]
        #[brw(map_stream = Inverted)]
        u16,
    );

    like_binrw(&Hidden(0x0201), "fefd");
}
