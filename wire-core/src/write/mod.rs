//! The output side of a codec.

pub(crate) mod buffer;
pub(crate) mod cursor;
pub(crate) mod end;
mod findings;
pub(crate) mod slices;
mod writer;

pub use buffer::Buffer;
pub(crate) use findings::Changes;
pub use findings::Findings;
pub use writer::Writer;
