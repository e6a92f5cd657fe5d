//! Text for people: dumps, reference pages and the differences between versions.

pub(super) mod diff;
mod listing;
pub(super) mod reference;
pub(super) mod style;
