//! The samples, and what must hold for each.

use wire_core::{Decode, Describe, Encode};
use wire_tests::data;

pub fn sample(name: &str) -> &'static [u8] {
    std::fs::read(data().join("files").join(name)).unwrap().leak()
}

/// Decodes a sample.
#[track_caller]
pub fn decode<T: Decode<'static> + Encode + Describe>(bytes: &'static [u8]) -> T {
    wire_core::from_slice(bytes).unwrap()
}
