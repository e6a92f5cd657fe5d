//! Damaged vectors: no panic, no more heap than the budget, and whatever decodes is stable.

use bedrock_packets::json::Document;
use bedrock_packets::{Codec, Error, Limits};
use proptest::prelude::{Rng, RngExt};
use proptest::test_runner::{RngAlgorithm, TestRng};
use wire_tests::heap::measure;
use wire_tests::vectors;

use crate::allocations::{ERROR_SIZE, shared};

fn mutate(bytes: &mut Vec<u8>, rng: &mut impl Rng) {
    let at = rng.random_range(0..bytes.len());
    match rng.random_range(0..6) {
        0 => bytes[at] = rng.random(),
        1 => bytes[at] ^= 1 << rng.random_range(0..8),
        2 => bytes[at] = [0, 1, 2, 0x7f, 0x80, 0xff][rng.random_range(0..6)],
        3 => drop(bytes.splice(at..=at, [bytes[at] | 0x80, 0])),
        4 => drop(bytes.splice(at..at, [0xff, 0xff, 0xff, 0xff, 0x1f])),
        _ => bytes.extend_from_within(at..),
    }
}

/// The part of a document that tells what the body holds. An unknown packet has none.
fn fields(document: Result<Document, Error>) -> Option<serde_json::Value> {
    let mut json: serde_json::Value = serde_json::from_str(&document.ok()?.to_string()).unwrap();
    Some(json["fields"].take())
}

#[test]
fn damaged_vectors_fail_cleanly_or_are_stable() {
    let mut rng = TestRng::from_seed(RngAlgorithm::ChaCha, &[7; 32]);
    let limits = Limits::new().with_heap(8 << 10);
    let (mut accepted, mut refused) = (0, 0);
    for sample in vectors() {
        for round in 0..8 {
            let codec =
                if round % 2 == 0 { Codec::server(sample.version) } else { Codec::client(sample.version) };
            let (codec, mut bytes) = (codec.with_strict(round >= 6), sample.bytes.to_vec());
            (0..=round % 3).for_each(|_| mutate(&mut bytes, &mut rng));
            let bytes = shared(bytes);
            let (result, usage) = measure(|| codec.with_limits(limits).decode(&bytes));
            assert!(usage.peak <= limits.heap() + ERROR_SIZE, "{} bytes for {bytes:x}", usage.peak);
            // A document is read by the exact decoder and the schema, so it shows what decoding in place must yield.
            let decoded = codec.decode(&bytes).map(|packet| Document::from_packet(&codec, &packet).unwrap());
            match (fields(decoded), fields(Document::from_bytes(&codec, bytes.clone()))) {
                // `$raw` has the bytes as they came, which may be padded.
                (Some(_), Some(exact)) if exact.to_string().contains("$raw") => {}
                (decoded, exact) => assert_eq!(decoded, exact, "{bytes:x}"),
            }
            match result {
                Ok(packet) => {
                    let first = codec.to_bytes(&packet).unwrap_or_else(|error| panic!("{bytes:x}: {error}"));
                    assert_eq!(codec.to_bytes(&codec.decode(&first).unwrap()).unwrap(), first, "{bytes:x}");
                    accepted += 1;
                }
                Err(error) => {
                    assert!(error.offset().is_some() && !error.path().is_empty(), "{bytes:x}: {error}");
                    refused += 1;
                }
            }
        }
    }
    assert!(accepted > 2000 && refused > 2000, "{accepted} accepted, {refused} refused");
}
