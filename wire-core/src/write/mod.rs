//! The output side of a codec.

pub(crate) mod blocks;
pub(crate) mod buffer;
pub(crate) mod cursor;
pub(crate) mod end;
mod findings;
pub(crate) mod layout;
pub(crate) mod slices;
pub(crate) mod targets;
mod writer;

pub use buffer::Buffer;
pub(crate) use findings::Changes;
pub use findings::Findings;
pub use writer::Writer;
