//! The samples, which live as long as the test so that values can borrow from them.

use wire_core::Decode;
use wire_tests::data;

pub fn sample(name: &str) -> &'static [u8] {
    std::fs::read(data().join("files").join(name)).unwrap().leak()
}

#[track_caller]
pub fn decode<T: Decode<'static>>(bytes: &'static [u8]) -> T {
    wire_core::from_slice(bytes).unwrap()
}
