//! PNG: a length before the tag, tags that are bytes, and a CRC over both the tag and the data.

use wire_core::Wire;
use wire_tests::hex;

use crate::samples::{is, samples};

#[derive(Wire, Debug, PartialEq)]
#[wire(magic(b"\x89PNG\r\n\x1a\n"))]
struct Png(#[wire(rest)] Vec<Chunk>);

#[derive(Wire, Debug, PartialEq)]
#[wire(be)]
struct Chunk {
    #[wire(computed = size!(data))]
    length: u32,
    #[wire(computed = tag!(data))]
    kind: [u8; 4],
    #[wire(size = length, oneof(from = kind))]
    data: Data,
    #[wire(checksum(with = crc32fast::hash, over = kind..=data))]
    crc: u32,
}

#[derive(Wire, Debug, PartialEq)]
#[wire(be, oneof(tag = [u8; 4]))]
enum Data {
    #[wire(tag = b"IHDR")]
    Header { width: u32, height: u32, depth: u8, color: u8, compression: u8, filter: u8, is_interlaced: bool },
    #[wire(tag = b"IDAT")]
    Image(#[wire(rest)] wire_core::Blob),
    #[wire(tag = b"IEND")]
    End,
    #[wire(other)]
    Other([u8; 4], #[wire(rest)] Vec<u8>),
}

#[test]
fn an_empty_image() {
    let [bytes] = samples("png");
    let header = Data::Header {
        width: 16,
        height: 16,
        depth: 8,
        color: 6,
        compression: 0,
        filter: 0,
        is_interlaced: false,
    };
    let image = Data::Image(hex("78da63601805a360148c0208000004100001").into());
    let chunks = vec![
        Chunk { length: 13, kind: *b"IHDR", data: header, crc: 0x1ff3_ff61 },
        Chunk { length: 4, kind: *b"sBIT", data: Data::Other(*b"sBIT", vec![8; 4]), crc: 0x7c08_6488 },
        Chunk { length: 18, kind: *b"IDAT", data: image, crc: 0xaf45_882c },
        Chunk { length: 0, kind: *b"IEND", data: Data::End, crc: 0xae42_6082 },
    ];
    is(&bytes, &Png(chunks));
}

#[test]
fn json_needs_no_length_kind_or_crc() {
    let [bytes] = samples("png");
    let json = r#"[
        {"data": {"Header": {"width": 16, "height": 16, "depth": 8, "color": 6}}},
        {"data": [1933723988, [8, 8, 8, 8]], "length": 99, "crc": 1},
        {"data": {"Image": "78da63601805a360148c0208000004100001"}},
        {"data": "End"}
    ]"#;
    let png: Png = wire_core::json::from_str(json, &wire_core::Config::new()).unwrap();
    assert_eq!(png, wire_core::from_slice(&bytes).unwrap());
}
