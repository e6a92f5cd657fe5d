//! A packet of the user's own.

use bedrock_packets::{Codec, PacketType, RawPacket, Version};
use wire_core::Wire;
use wire_tests::hex;

#[test]
fn its_offsets_count_from_its_body() {
    #[derive(Wire, Debug, PartialEq)]
    struct Index {
        #[wire(pointer = u8)]
        name: String,
        kind: u8,
    }

    impl PacketType for Index {
        const ID: u16 = 200;
    }

    let (codec, index) = (Codec::server(Version::V2207), Index { name: "a".into(), kind: 9 });
    let (header, body) = ("c8 01", "02 09 01 61");
    let bytes = hex(&format!("{header} {body}"));

    assert_eq!(codec.check(&index), Ok(()));
    assert_eq!(codec.to_bytes(&index).unwrap(), bytes);
    assert_eq!(codec.to_raw(&index).unwrap().body(), &hex(body));
    let mut out = vec![0xff];
    codec.encode(&index, &mut out).unwrap();
    assert_eq!(out, hex(&format!("ff {header} {body}")));

    assert_eq!(codec.decode_as::<Index>(&bytes).unwrap(), index);
    assert_eq!(codec.decode_raw_as::<Index>(&RawPacket::new(200, hex(body))).unwrap(), index);
}

#[test]
fn a_dump_shows_its_fields_after_a_header_of_any_length() {
    #[derive(wire_core::Wire)]
    struct Score(#[wire(be)] u16);

    impl bedrock_packets::PacketType for Score {
        const ID: u16 = 200;
    }

    let codec = bedrock_packets::Codec::client(bedrock_packets::Version::V2207);
    for bytes in [&[0xc8, 0x01, 1, 44][..], &[0xc8, 0x81, 0x00, 1, 44]] {
        let dump = codec.dump_as::<Score>(bytes);
        let score = dump.leaves().last().unwrap();
        assert_eq!((score.range().start, score.value().to_int().unwrap()), (bytes.len() - 2, 300));
    }
    for bad in [&[0xc9, 0x01, 1, 44][..], &[0xc8, 0x01, 1], &[0xc8, 0x01, 1, 44, 0], &[0xc8]] {
        let error = codec.decode_as::<Score>(&bad.to_vec().into()).err().unwrap();
        assert_eq!(codec.dump_as::<Score>(bad).error().map(|it| it.message()), Some(error.message()));
    }
}
