//! Translating a packet, and mapping its ids. The first byte chooses its version, as for `packet`.

#![no_main]

use bedrock_packets::{BlockId, ErrorKind, ItemId, RawPacket, RuntimeId, UniqueId, Version};
use wire_fuzz::{codec, shared, unbounded};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [choice, input @ ..] = data else { return };
    let from = codec(choice & 15);
    let Ok(raw) = RawPacket::from_bytes(shared(input)) else { return };
    let Ok(mut packet) = from.decode_raw(&raw) else { return };

    for &version in Version::ALL {
        let mut losses = 0;
        let lossy = from.translate_lossy(&raw, version, |_| losses += 1);
        assert_eq!(from.translate(&raw, version).ok(), lossy.clone().ok().filter(|_| losses == 0));
        match lossy {
            Ok(translated) => drop(unbounded(from).with_version(version).decode_raw(&translated).unwrap()),
            Err(error) => assert_eq!(error.kind(), ErrorKind::NotInVersion, "{error}"),
        }
    }

    let before = from.to_bytes(&packet).unwrap();
    for _ in 0..2 {
        packet.map_runtime_ids(|id| RuntimeId(!id.0));
        packet.map_unique_ids(|id| UniqueId(!id.0));
        packet.map_item_ids(|id| ItemId(id.0.wrapping_neg()));
    }
    assert_eq!(from.to_bytes(&packet).unwrap(), before);
    if packet.map_block_ids(|id| BlockId(id.0 | 1)).is_err() {
        assert_eq!(from.to_bytes(&packet).unwrap(), before);
    }
    let mapped = from.to_bytes(&packet).unwrap();
    if packet.map_block_ids(|id| id).is_ok() {
        assert_eq!(from.to_bytes(&packet).unwrap(), mapped);
    }
});
