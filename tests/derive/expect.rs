//! Assertions on bytes, which are given in hex.

use std::fmt::Debug;

use wire_core::{Config, Decode, Encode, Error, ErrorKind, Result, Version};
use wire_tests::hex;

pub const PLAIN: Config = Config::new();
pub const STRICT: Config = Config::new().with_strict(true);

pub fn at(version: impl Into<Version>) -> Config {
    Config::new().with_version(version)
}

/// The bytes, for as long as a borrowing type may want them.
fn leaked(bytes: &str) -> &'static [u8] {
    hex(bytes).to_vec().leak()
}

pub fn decode<T: Decode<'static>>(config: Config, bytes: &str) -> Result<T> {
    config.decode_slice(leaked(bytes))
}

#[track_caller]
pub fn writes<T: Encode>(config: Config, value: &T, bytes: &str) {
    assert_eq!(config.to_vec(value).unwrap(), hex(bytes));
}

#[track_caller]
pub fn reads<T: Decode<'static> + PartialEq + Debug>(config: Config, bytes: &str, value: &T) {
    assert_eq!(&decode::<T>(config, bytes).unwrap(), value);
}

/// The value and the bytes turn into each other.
#[track_caller]
pub fn both_ways<T: Encode + Decode<'static> + PartialEq + Debug>(config: Config, value: &T, bytes: &str) {
    writes(config, value, bytes);
    reads(config, bytes, value);
    assert!(T::MIN_SIZE <= hex(bytes).len(), "MIN_SIZE is {}", T::MIN_SIZE);
}

/// As [`both_ways`], and every proper prefix of the bytes ends too soon, and asks for no more than is
/// missing.
#[track_caller]
pub fn exact_at<T: Encode + Decode<'static> + PartialEq + Debug>(config: Config, value: &T, bytes: &str) {
    both_ways(config, value, bytes);
    let bytes = leaked(bytes);
    for len in 0..bytes.len() {
        let error = config.decode_slice::<T>(&bytes[..len]).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::UnexpectedEnd, "{len} bytes: {error}");
        assert!(error.offset().is_some_and(|offset| offset <= len), "{len} bytes: {error}");
        assert!(error.needed().is_some_and(|needed| len + needed <= bytes.len()), "{len} bytes: {error}");
    }
}

#[track_caller]
pub fn exact<T: Encode + Decode<'static> + PartialEq + Debug>(value: &T, bytes: &str) {
    exact_at(PLAIN, value, bytes);
}

#[track_caller]
fn is(error: &Error, kind: ErrorKind, text: &str) {
    assert_eq!((error.kind(), error.to_string().as_str()), (kind, text));
}

#[track_caller]
pub fn unreadable<T: Decode<'static> + Debug>(config: Config, bytes: &str, kind: ErrorKind, text: &str) {
    is(&decode::<T>(config, bytes).unwrap_err(), kind, text);
}

#[track_caller]
pub fn unwritable<T: Encode>(config: Config, value: &T, kind: ErrorKind, text: &str) {
    is(&config.to_vec(value).unwrap_err(), kind, text);
}
