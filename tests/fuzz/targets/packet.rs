//! Every packet at every version. The first byte chooses the side, strict mode and a version to convert to.

#![no_main]

use bedrock_packets::Codec;
use bedrock_packets::bytes::Bytes;
use wire_fuzz::{BUDGET, codec, shared, unbounded, within};

fn check(codec: Codec, other: Codec, input: &Bytes) {
    let decoded = within(BUDGET, || codec.decode(input));
    // `decode_prefix` never decodes in place, so it shows what that must yield.
    let exact = codec.decode_prefix(input).ok().filter(|(_, rest)| rest.is_empty());
    assert_eq!(decoded.is_ok(), exact.is_some(), "{decoded:?}");
    let (Ok(packet), Some((exact, _))) = (decoded, exact) else { return };

    let first = codec.to_bytes(&packet).expect("what decodes must encode");
    assert_eq!(codec.to_bytes(&exact).unwrap(), first);
    // A NaN is unequal to itself.
    assert!(packet == exact || format!("{packet:?}") == format!("{exact:?}"), "{packet:?}");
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
