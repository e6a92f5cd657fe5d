//! The input side of a codec.

mod budget;
pub(crate) mod edge;
pub(crate) mod in_place;
mod reader;
pub(crate) mod resume;
mod seek;
pub mod trace;

pub use reader::Reader;
