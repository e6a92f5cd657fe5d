//! Packets as dumps, as JSON and in recordings.

#[cfg(feature = "serde")]
pub mod json;
pub mod recording;
pub(crate) mod views;
