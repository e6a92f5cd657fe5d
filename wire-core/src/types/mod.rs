//! Field types that avoid allocating, and their standard traits.

mod blob;
pub(crate) mod inline;
mod list;
mod str;

pub use blob::Blob;
pub use inline::Str;
pub use list::List;

/// Stores a value over one that is known to own nothing, such as an empty `Vec`, and saves dropping that.
#[inline]
pub fn overwrite<T>(slot: &mut T, value: T) {
    core::mem::forget(core::mem::replace(slot, value));
}
