//! A round trip can't tell a zigzag varint from an unsigned one, so the vectors list their values too.

use std::collections::HashMap;
use std::path::Path;

use bedrock_packets::Codec;
use wire_core::inspect::{Leaf, Role, Value};
use wire_tests::{Sample, samples, vectors};

fn agrees(leaf: &Leaf<'_>, listed: &serde_json::Value) -> bool {
    match leaf.value() {
        Value::Int(number) => listed.as_number().and_then(serde_json::Number::as_i128) == Some(*number),
        Value::Float(number) => listed.as_f64() == Some(*number),
        Value::Text(text) => listed.as_str() == Some(text),
        _ => false,
    }
}

/// How the value looks in the packet's `Debug`, if it is a plain number or string there.
fn printed(leaf: &Leaf<'_>) -> Option<String> {
    // These are converted as they are read: ids whose sign differs on the wire, an item that is packed with its aux
    // value, and the heights before 2193.
    let path = leaf.path();
    let is_converted = path.contains(".heights.")
        || ["CreatePhoto.player", "NpcDialogue.npc", "UpdateBlockSynced.actor"].contains(&path.as_str())
        || path.starts_with("UpdateSubChunkBlocks.") && path.ends_with(".actor")
        || path.ends_with(".CopperWaxed")
        || path.contains(".material_reducers[") && path.ends_with(".input")
        || leaf.wire_type().starts_with(['i', 'v'])
            && (path.ends_with(".block") || path.ends_with(".container"));
    match leaf.value() {
        _ if leaf.role() != Role::Value || leaf.meaning().is_some() || is_converted => None,
        // Zero may be a set of no flags.
        Value::Int(number) => (*number != 0).then(|| number.to_string()),
        Value::Float(number) => Some(format!("{number:?}")),
        Value::Text(text) => Some(format!("{text:?}")),
        _ => None,
    }
}

/// Finds `value` as a whole word, and returns what follows it.
fn after<'a>(text: &'a str, value: &str) -> Option<&'a str> {
    let is_whole = |&(at, _): &(usize, &str)| {
        text[..at].ends_with([' ', '(', '[']) && text[at + value.len()..].starts_with([',', ' ', ')', ']'])
    };
    text.match_indices(value).find(is_whole).map(|(at, _)| &text[at + value.len()..])
}

fn assert_values(samples: &[Sample]) {
    let (mut listed, mut seen_in_packet) = (0, 0);
    for Sample { name, version, bytes, values, .. } in samples {
        let codec = Codec::server(*version);
        let (packet, dump) = (codec.decode(bytes).unwrap(), codec.dump(bytes));
        assert_eq!(codec.to_bytes(&packet).unwrap(), bytes, "{name} at {version}");
        let leaves: HashMap<_, _> = dump
            .leaves()
            .filter(|leaf| !leaf.range().is_empty())
            .map(|leaf| (leaf.range().start, leaf))
            .collect();
        let debug = format!("{packet:?}");
        // Tokens are hidden from `Debug`, and a repeated value is kept once.
        let shows_all = !debug.contains(" bytes>")
            && !["PlayerVideoCapture", "ClientboundUpdateSoundData"].contains(&name.as_str());
        let mut rest = debug.as_str();
        for (offset, value) in values {
            let leaf =
                leaves.get(offset).unwrap_or_else(|| panic!("{name} at {version}: no field at {offset}"));
            assert!(agrees(leaf, value), "{} at {version} is {:?}, not {value}", leaf.path(), leaf.value());
            listed += 1;
            if let Some(text) = printed(leaf).filter(|_| shows_all) {
                rest = after(rest, &text)
                    .unwrap_or_else(|| panic!("{} at {version}: no {text} in {rest}", leaf.path()));
                seen_in_packet += 1;
            }
        }
    }
    assert!(listed > 10_000 && seen_in_packet * 10 > listed * 9, "{seen_in_packet} of {listed}");
}

#[test]
fn vectors_decode_to_the_values_that_they_list() {
    assert_values(&vectors());
}

/// To try fresh vectors, name a file of them in `BEDROCK_VECTORS`.
#[test]
#[ignore = "needs BEDROCK_VECTORS"]
fn fresh_vectors_decode_to_the_values_that_they_list() {
    let path = std::env::var_os("BEDROCK_VECTORS").expect("BEDROCK_VECTORS must name a file of vectors");
    assert_values(&samples(Path::new(&path)));
}
