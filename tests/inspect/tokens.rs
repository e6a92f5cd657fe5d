//! What a recording leaves out.

use bedrock_packets::recording::{Record, Recorder, Recording};
use bedrock_packets::{Codec, Direction, Version};
use wire_tests::{hex, vectors};

fn recorded(version: Version, packet: &[u8], with_tokens: bool) -> Record {
    let mut file = Vec::new();
    let record = Record::new(Direction::Both, version, packet.to_vec());
    Recorder::new(&mut file).unwrap().with_tokens(with_tokens).write(&record).unwrap();
    Recording::new(file.as_slice()).next().unwrap().unwrap()
}

#[track_caller]
fn assert_kept(packet: &str, kept: &str) {
    let (without, with) =
        (recorded(Version::V2259, &hex(packet), false), recorded(Version::V2259, &hex(packet), true));
    assert_eq!((without.bytes, without.is_redacted), (hex(kept), packet != kept), "{packet}");
    assert_eq!((with.bytes, with.is_redacted), (hex(packet), false));
}

#[test]
fn each_token_is_left_empty() {
    assert_kept("01 000008d3 0a 01000000 73 01000000 73", "01 000008d3 08 00000000 00000000");
    assert_kept("de08 0a 01000000 73 01000000 73", "de08 08 00000000 00000000");
    assert_kept("8300 0173", "8300 00");
    assert_kept("5c 02 0173 0173", "5c 02 00 00");
    assert_kept("dd02 0173 05 6f7074696e 0161", "dd02 00 05 6f7074696e 0161");
    assert_kept("de02 0173 01", "de02 00 01");
    assert_kept("e802 01 0161 0173 0173 0173", "e802 01 0161 00 00 00");
    assert_kept("eb02 07000000 05 6c6f63616c 0173 0173", "eb02 07000000 05 6c6f63616c 00 00");

    let id = "00".repeat(17);
    let packs = |key, url| format!("06 00000000 {id} 01 {id} 0100000000000000 {key} 00 00 000000 {url}");
    assert_kept(&packs("0173", "03 613f73"), &packs("00", "01 61"));
    assert_kept(&packs("8000", "01 61"), &packs("8000", "01 61"));
}

#[test]
fn malformed_packets_lose_their_tokens_too() {
    assert_kept("01 000008d3 0a 01000000 73", "01");
    assert_kept("03 0173 73", "03");
    assert_kept("838001 0173", "838001");
    assert_kept("03", "03");
    // `a.eyJb`, after a length that the batch doesn't back, and in a packet with an unknown id.
    assert_kept("7f 01 61 2e65794a 62", "7f 01 61");
    assert_kept("ff07 61 2e65794a 62", "ff07 61");
    // An AutomationClientConnect is well-formed, and stays so.
    assert_kept("5f 06 61 2e65794a 62", "5f 06 61 2e65794a 62");
}

#[test]
fn every_packet_still_decodes_and_only_the_listed_ones_change() {
    let mut changed = std::collections::BTreeSet::new();
    for sample in vectors() {
        let record = recorded(sample.version, &sample.bytes, false);
        let packet = Codec::client(sample.version).decode(&record.bytes).unwrap();
        assert_eq!(record.is_redacted, record.bytes != sample.bytes);
        changed.extend(record.is_redacted.then(|| packet.id()));
    }
    assert_eq!(Vec::from_iter(changed), [1, 3, 6, 92, 94, 349, 350, 359, 360, 363]);
}
