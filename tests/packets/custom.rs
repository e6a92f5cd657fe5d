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
