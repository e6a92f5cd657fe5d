//! Field types that avoid allocating, and their standard traits.

mod blob;
pub(crate) mod inline;
mod list;
mod str;

pub use blob::Blob;
pub use inline::Str;
pub use list::List;
