//! How a stream goes on in a built-in list or box. `read::resume` says why.

#![allow(unsafe_code)]

use super::{Args, DecodeAs, Order};
use crate::schema::Sentinel;
use crate::{Error, Reader, Result};

/// The items of a list from some item on. A box is a list of one.
#[derive(Clone, Copy)]
pub(super) enum Left {
    Exactly(usize),
    /// At most so many, and then a terminator.
    Until(Sentinel, usize),
}

/// Passes over one item, given what was kept of its arguments.
type Skip<K> = fn(K, &mut Reader<'_>) -> Result<()>;

#[derive(Clone, Copy)]
struct Items<K> {
    skip: Skip<K>,
    kept: K,
    min_size: usize,
}

/// Adds to the error of the item at `position` what is known of the items that are `left`, that one included.
#[cold]
#[inline(never)]
pub(super) fn resume_at<'de, E: DecodeAs<'de, T, A> + ?Sized, T, A: Args, O: Order>(
    error: Error,
    position: usize,
    left: Left,
    args: A,
    reader: &mut Reader<'de>,
) -> Error {
    let Some(kept) = args.keep() else { return error };
    let skip: fn(A::Kept, &mut Reader<'de>) -> Result<()> =
        |kept, reader| E::__decode::<O>(A::restore(kept), reader).map(drop);
    // SAFETY: only the lifetime of the input changes. The function is kept only by the reader of a stream, whose type
    // is `for<'de> Decode<'de>`. Whatever that calls with the reader is therefore valid for input of every lifetime.
    // The kept arguments borrow nothing, and the item is dropped before the call returns.
    let skip =
        unsafe { core::mem::transmute::<fn(A::Kept, &mut Reader<'de>) -> Result<()>, Skip<A::Kept>>(skip) };
    Items { skip, kept, min_size: E::MIN_SIZE }.stopped(error, position, left, reader)
}

impl<K: Copy + Send + Sync + 'static> Items<K> {
    fn stopped(self, error: Error, position: usize, left: Left, reader: &mut Reader<'_>) -> Error {
        let Some(needed) = error.needed() else { return error };
        let later = if let Left::Exactly(count) = left { count.saturating_sub(1) } else { 0 };
        let error = error.with_needed(Some(needed.saturating_add(later.saturating_mul(self.min_size))));
        reader.resume_with(error, position, move |reader| self.pass_over(left, reader))
    }

    /// It stops early, with no error, at anything that only a whole decode can judge.
    fn pass_over(self, mut left: Left, reader: &mut Reader<'_>) -> Result<()> {
        loop {
            let start = reader.position();
            match self.is_done(left, reader) {
                Ok(true) => return Ok(()),
                Ok(false) => {}
                Err(error) => return Err(self.stopped(reader.vouch_for(error), start, left, reader)),
            }
            let (Left::Exactly(count) | Left::Until(_, count)) = &mut left;
            *count -= 1;
        }
    }

    /// Passes over the next item, unless the list ends first.
    fn is_done(self, left: Left, reader: &mut Reader<'_>) -> Result<bool> {
        let has_ended = match left {
            Left::Exactly(count) => count == 0,
            Left::Until(terminator, most) => terminator.read_as_end(reader)? || most == 0,
        };
        if has_ended {
            return Ok(true);
        }
        let start = reader.position();
        (self.skip)(self.kept, reader)?;
        Ok(reader.position() == start)
    }
}
