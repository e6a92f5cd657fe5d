//! Ids, vectors, versions and encodings: what every other part of the crate is built from.

pub mod encoding;
pub(crate) mod grid;
pub(crate) mod ids;
pub(crate) mod math;
pub(crate) mod quote;
pub(crate) mod varint;
pub(crate) mod version;

/// Marks an `Option` that an invariant makes `Some`. A debug build panics if it isn't; a release build goes on with
/// the caller's fallback, since no input may end the process.
#[inline]
#[track_caller]
pub(crate) fn assured<T>(value: Option<T>) -> Option<T> {
    debug_assert!(value.is_some(), "an invariant is broken");
    value
}
