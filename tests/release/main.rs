//! What users stored with a release still opens. The files in `tests/data/release` were written by the first release,
//! or by the second if their names end in `-2`, so they must never be made anew.
//!
//! The folder `manual` has the samples of the last release's manual, which run as doctests.

mod samples;
mod second_samples;

use std::fmt::Debug;

use bedrock_packets::json::Document;
use serde_json::Value;
use wire_core::{Config, Wire, json};
use wire_tests::{data, hex, json_lines};

struct Stored(std::vec::IntoIter<Value>);

impl samples::Visit for Stored {
    fn visit<T: Wire + PartialEq + Debug>(&mut self, name: &str, version: u32, value: T) {
        let row = self.0.next().unwrap();
        assert_eq!((&row["name"], &row["version"]), (&name.into(), &version.into()));
        let config = Config::new().with_version(version);
        let bytes = hex(row["hex"].as_str().unwrap());
        assert_eq!(config.decode::<T>(&bytes).unwrap(), value);
        assert_eq!(config.to_vec(&value).unwrap(), bytes, "{name}");
        assert_eq!(json::from_str::<T>(row["json"].as_str().unwrap(), &config).unwrap(), value);
    }
}

#[test]
fn derived_bytes_and_their_json_still_open() {
    let mut stored = Stored(json_lines(&data().join("release/derived.jsonl")).into_iter());
    samples::visit_all(&mut stored);
    assert_eq!(stored.0.len(), 0, "a stored value has no sample");
}

#[test]
fn derived_bytes_of_the_second_release_and_their_json_still_open() {
    let mut stored = Stored(json_lines(&data().join("release/derived-2.jsonl")).into_iter());
    second_samples::visit_all(&mut stored);
    assert_eq!(stored.0.len(), 0, "a stored value has no sample");
}

#[test]
fn the_inspectors_json_still_gives_the_same_bytes() {
    assert_documents_open("release/documents.jsonl", 20);
}

/// These have every packet, and the lines that need the key `format`.
#[test]
fn the_inspectors_json_of_format_2_still_gives_the_same_bytes() {
    assert_documents_open("release/documents-2.jsonl", 246);
}

fn assert_documents_open(file: &str, more_than: usize) {
    let rows = json_lines(&data().join(file));
    assert!(rows.len() > more_than);
    for row in rows {
        let text = row["json"].as_str().unwrap();
        let document: Document = text.parse().unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!(document.bytes(), &hex(row["hex"].as_str().unwrap()), "{text}");
    }
}
