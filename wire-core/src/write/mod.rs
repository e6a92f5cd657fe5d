//! The output side of a codec.

pub(crate) mod cursor;
pub(crate) mod end;
mod writer;

pub use cursor::Buffer;
pub use end::End;
pub use writer::Writer;
