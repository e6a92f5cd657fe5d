//! The output side of a codec.

pub(crate) mod buffer;
pub(crate) mod cursor;
pub(crate) mod end;
pub(crate) mod slices;
mod writer;

pub use buffer::Buffer;
pub use end::End;
pub use writer::Writer;
