//! Field types that avoid allocating, and their standard traits.

mod blob;
mod list;
mod str;

pub use blob::Blob;
pub use list::List;
