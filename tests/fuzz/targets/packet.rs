//! Every packet at every version. The first byte chooses the side, strict mode and a version to convert to.

#![no_main]

use bedrock_packets::Codec;
use bedrock_packets::bytes::Bytes;
use bedrock_packets::json::Document;
use wire_fuzz::{BUDGET, codec, shared, unbounded, within};

fn check(codec: Codec, other: Codec, input: &Bytes) {
    let decoded = within(BUDGET, || codec.decode(input));
    let Ok(packet) = decoded else { return };
    let first = codec.to_bytes(&packet).expect("what decodes must encode");

    // A document is read by the exact decoder and the schema, so it shows what decoding in place must yield.
    let fields = |bytes: &Bytes| {
        let json = Document::from_bytes(&unbounded(codec), bytes.clone())
            .expect("both decoders must agree")
            .to_string();
        let fields = json.split_once(r#""fields":"#)?.1.strip_suffix('}')?;
        fields.split(r#","original":"#).next().map(str::to_owned)
    };
    // `$raw` has the bytes as they came, which may be padded.
    if let Some(exact) = fields(input).filter(|fields| !fields.contains("$raw")) {
        // A `trailing` field that the input lacks is written, so more fields may follow the last.
        let written = fields(&first).expect("a packet with fields must keep them");
        let more = written.strip_prefix(exact.trim_end_matches('}'));
        assert!(more.is_some_and(|more| more.starts_with([',', '}'])), "{exact} is written as {written}");
    }
    let again = unbounded(codec).decode(&first).expect("what was written must decode");
    assert_eq!(codec.to_bytes(&again).unwrap(), first);

    let checking = unbounded(codec).with_checking(true);
    assert_eq!(checking.decode(&first).is_ok(), codec.check(&packet).is_ok(), "{packet:?}");

    if let Ok(converted) = other.to_bytes(&packet) {
        other.decode(&converted).expect("what was converted must decode");
    }
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [choice, input @ ..] = data else { return };
    let (input, other) = (shared(input), unbounded(codec(choice & 7 | 8)));
    (0..7).for_each(|version| check(codec(choice & !7 | version), other, &input));
});
