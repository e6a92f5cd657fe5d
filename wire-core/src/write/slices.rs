//! Encodes into a slice, and counts what doesn't fit.

use alloc::vec::Vec;

use super::buffer::{Bounded, Storage};
use super::cursor::{self, Settings};
use crate::{Error, ErrorKind, Result, Writer};

/// Writes as much as fits into `out`, and returns the length of the whole.
#[inline]
pub(crate) fn write(
    out: &mut [u8],
    settings: Settings,
    write: impl Fn(&mut Writer<'_>) -> Result<()>,
) -> Result<usize> {
    let (capacity, mut reached) = (out.len(), 0);
    let result = cursor::append(&mut Bounded::new(out), settings, |writer| {
        let result = write(writer);
        reached = writer.position();
        result
    });
    if result.is_ok() || reached <= capacity {
        return result.map(|()| reached);
    }
    write_again(out, settings, &write)
}

/// The cause of an error may be a codec that reads back what was only counted, so it gets a buffer that keeps
/// everything.
#[cold]
fn write_again(
    out: &mut [u8],
    settings: Settings,
    write: &dyn Fn(&mut Writer<'_>) -> Result<()>,
) -> Result<usize> {
    let mut all = Vec::new();
    cursor::append(&mut all, settings, write)?;
    out.iter_mut().zip(&all).for_each(|(slot, byte)| *slot = *byte);
    Ok(all.len())
}

/// Writes a value that is known to fit `out`, and returns its length.
#[inline]
pub(crate) fn write_short(
    out: &mut [u8],
    settings: Settings,
    write: impl FnOnce(&mut Writer<'_>) -> Result<()>,
) -> Result<usize> {
    let mut buffer = Bounded::new(out);
    cursor::append(&mut buffer, settings, write).map(|()| buffer.len())
}

#[cold]
pub(super) fn not_kept() -> Error {
    Error::new(ErrorKind::LimitExceeded, "the bytes written so far were counted, and not kept")
}
