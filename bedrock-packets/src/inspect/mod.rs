//! Packets as dumps and as JSON.

#[cfg(feature = "serde")]
pub mod json;
pub(crate) mod views;
