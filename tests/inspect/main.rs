//! Dumps, JSON, reference pages and diffs, for types of a user's own and for the game's packets.

mod documents;
mod dumps;
mod files;
mod formats;
mod guard;
mod limits;
mod pages;
mod recordings;
mod round_trips;
mod tokens;
mod values;
mod views;

use bedrock_packets::json::Document;
use bedrock_packets::{Codec, Version};
use wire_tests::{heap, hex};

#[global_allocator]
static HEAP: heap::Counting = heap::Counting;

fn document(version: Version, packet: &str) -> Document {
    Document::from_bytes(&Codec::client(version), hex(packet)).unwrap()
}

/// Checks that a packet prints as `json`, and that `json` reads as the packet.
#[track_caller]
fn assert_json(version: Version, packet: &str, json: &str) {
    assert_eq!(document(version, packet).to_string(), json);
    assert_eq!(json.parse::<Document>().unwrap().bytes(), &hex(packet));
}

#[track_caller]
fn refusal(json: &str) -> String {
    json.parse::<Document>().unwrap_err().to_string()
}
