//! Every packet at every version. The first byte chooses the codec.

#![no_main]

use wire_fuzz::{BUDGET, codec, shared, unbounded, within};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [choice, input @ ..] = data else { return };
    let (codec, input) = (codec(*choice), shared(input));
    let decoded = within(BUDGET, || codec.decode(&input));
    // `decode_prefix` never decodes in place, so it shows what that must yield.
    let exact = codec.decode_prefix(&input).ok().filter(|(_, rest)| rest.is_empty());
    assert_eq!(decoded.is_ok(), exact.is_some(), "{decoded:?}");
    let (Ok(packet), Some((exact, _))) = (decoded, exact) else { return };

    let first = codec.to_bytes(&packet).expect("what decodes must encode");
    assert_eq!(codec.to_bytes(&exact).unwrap(), first);
    assert!(packet == exact || format!("{packet:?}") == format!("{exact:?}"), "{packet:?}");
    let again = unbounded(codec).decode(&first).expect("what was written must decode");
    assert_eq!(codec.to_bytes(&again).unwrap(), first);

    let other = unbounded(wire_fuzz::codec(choice >> 5 | 8));
    if let Ok(converted) = other.to_bytes(&packet) {
        // An id that is unknown here is unknown everywhere, and no tag that chooses a layout is ever `Other`.
        other.decode(&converted).expect("what was converted must decode");
    }
});
