//! Follows a schema: from bytes to a value and the rows of a dump (`input`), and from a value to bytes (`output`).

mod annotate;
pub(crate) mod defaults;
pub(super) mod dump;
pub(super) mod input;
pub(super) mod layout;
pub(super) mod output;
mod progress;
pub(super) mod words;

use crate::{Error, ErrorKind, Limits};

/// How many fields and items one input may have.
pub(super) fn max_parts(limits: Limits) -> usize {
    limits.heap() / 64
}

#[cold]
pub(super) fn too_many_parts(limits: Limits) -> Error {
    let (parts, heap) = (max_parts(limits), limits.heap());
    let message = format_args!("the heap limit of {heap} allows no more than {parts} fields to be inspected");
    Error::new(ErrorKind::LimitExceeded, message)
}
