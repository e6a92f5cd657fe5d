//! A gzip header: flags from the low bit up, which decide its other fields.

use wire_core::{Config, Wire};
use wire_tests::hex;

use crate::samples::{is, samples};

#[derive(Wire, Debug, Default, PartialEq)]
#[wire(lsb_first, magic(b"\x1f\x8b"), magic(8u8))]
struct Header {
    #[wire(bits = 1)]
    is_text: bool,
    #[wire(bits = 1)]
    has_crc: bool,
    #[wire(bits = 1, computed = extra.is_some())]
    has_extra: bool,
    #[wire(bits = 1, computed = name.is_some())]
    has_name: bool,
    #[wire(bits = 1, computed = comment.is_some())]
    has_comment: bool,
    #[wire(bits = 3)]
    reserved: u8,
    modified: u32,
    extra_flags: u8,
    system: u8,
    #[wire(when = has_extra, some, len = u16)]
    extra: Option<Vec<u8>>,
    #[wire(when = has_name, some, terminator = 0)]
    name: Option<String>,
    #[wire(when = has_comment, some, terminator = 0)]
    comment: Option<String>,
    #[wire(when = has_crc, checksum(with = |header| crc32fast::hash(header) as u16))]
    crc: u16,
}

#[test]
fn a_named_file() {
    let [bytes] = samples("gzip");
    let name = Some("a.txt".into());
    let header = Header {
        has_name: true,
        modified: 1_700_000_000,
        extra_flags: 2,
        system: 255,
        name,
        ..Header::default()
    };
    is(&bytes[..16], &header);

    let (read, rest) = Config::new().decode_prefix::<Header>(&bytes).unwrap();
    assert_eq!((read, rest), (header, &hex("cb48cdc9c90700 86a61036 05000000")[..]));
}

/// The CRC is the low half of what Python's `zlib.crc32` gives for the bytes before it.
#[test]
fn a_header_with_a_crc() {
    is(
        &hex("1f8b 08 02 00000000 00 03 a777"),
        &Header { has_crc: true, system: 3, crc: 0x77a7, ..Header::default() },
    );
}
