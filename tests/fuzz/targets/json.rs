//! The inspector's JSON. The first byte chooses the codec, and by its top bit whether a packet or JSON follows.

#![no_main]

use bedrock_packets::json::Document;
use wire_fuzz::{BUDGET, codec, shared, unbounded, within};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [choice, input @ ..] = data else { return };
    let codec = codec(*choice);
    let document = if choice & 0x80 == 0 {
        Document::from_bytes(&codec, shared(input)).ok()
    } else {
        // The tree of values, the bytes made from it, and the packet that checks them each have the budget.
        str::from_utf8(input)
            .ok()
            .and_then(|text| within(4 * BUDGET + 2 * text.len(), || Document::parse(&codec, text)).ok())
    };
    let Some(document) = document else { return };
    let codec = unbounded(codec).with_version(document.version());
    let json = document.to_string();
    let again = Document::parse(&codec, &json).expect("what was printed must parse");
    let canonical = |document: &Document| codec.to_bytes(&codec.decode(document.bytes()).unwrap()).unwrap();
    assert_eq!(Document::parse(&codec, &again.to_string()).unwrap().bytes(), again.bytes());
    assert_eq!(again.to_string(), json, "{:x}", canonical(&document));
});
