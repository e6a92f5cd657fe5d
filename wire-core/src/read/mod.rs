//! The input side of a codec.

mod budget;
pub(crate) mod in_place;
mod reader;
pub mod trace;

pub use reader::Reader;
