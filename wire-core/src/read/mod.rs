//! The input side of a codec.

mod budget;
pub(crate) mod edge;
mod reader;
pub(crate) mod resume;
mod seek;
pub(crate) mod targets;
pub mod trace;

pub(crate) use reader::MAX_COPIED;
pub use reader::Reader;
