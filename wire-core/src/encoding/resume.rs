//! How a stream goes on in a built-in list or box. `read::resume` says why.

#![allow(unsafe_code)]

use core::mem::transmute;

use super::{Args, DecodeAs, Order};
use crate::schema::Sentinel;
use crate::{Error, Reader, Result};

/// The items of a list from some item on. A box is a list of one.
#[derive(Clone, Copy)]
pub(super) enum Left {
    Exactly(usize),
    /// At most so many, and then a terminator.
    Until(Sentinel, usize),
    /// At most so many, of which one will say that it is the last.
    UpTo(usize),
}

/// The condition of an `until`.
pub(super) type IsLast<T> = fn(&T) -> Result<bool>;

/// Passes over one item, given what was kept of its arguments, and tells whether it is the last.
type Skip<K> = fn(K, &mut Reader<'_>) -> Result<bool>;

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
    let Some(kept) = args.keep() else {
        return reader.start_over(with_later_items(error, left, E::MIN_SIZE));
    };
    let skip = |kept, reader: &mut Reader<'de>| E::__decode::<O>(A::restore(kept), reader).map(|_| false);
    Items { skip: for_any_input(skip), kept, min_size: E::MIN_SIZE }.stopped(error, position, left, reader)
}

/// As [`resume_at`], for at most `most` items up to one that `is_last`.
#[cold]
#[inline(never)]
pub(super) fn resume_until<'de, E: DecodeAs<'de, T, A>, T, A: Args, O: Order>(
    error: Error,
    position: usize,
    is_last: IsLast<T>,
    most: usize,
    args: A,
    reader: &mut Reader<'de>,
) -> Error {
    let Some(kept) = args.keep() else { return reader.start_over(error) };
    // SAFETY: a function pointer is hidden as another, which is called only after it has been turned back.
    let hidden = unsafe { transmute::<IsLast<T>, fn()>(is_last) };
    let skip = |(kept, hidden): (A::Kept, fn()), reader: &mut Reader<'de>| {
        // SAFETY: `hidden` is the pointer from above, which had this type.
        let is_last = unsafe { transmute::<fn(), IsLast<T>>(hidden) };
        is_last(&E::__decode::<O>(A::restore(kept), reader)?)
    };
    let items = Items { skip: for_any_input(skip), kept: (kept, hidden), min_size: 0 };
    items.stopped(error, position, Left::UpTo(most), reader)
}

/// It is only for a function that reads an item and drops it, and that goes to [`Reader::resume_with`].
fn for_any_input<'de, K: 'static>(skip: fn(K, &mut Reader<'de>) -> Result<bool>) -> Skip<K> {
    // SAFETY: only the lifetime of the input changes. The function is kept only by the reader of a stream, whose type
    // is `for<'de> Decode<'de>`. Whatever that calls with the reader is therefore valid for input of every lifetime.
    // The kept arguments borrow nothing, and the item is dropped before the call returns.
    unsafe { transmute::<fn(K, &mut Reader<'de>) -> Result<bool>, Skip<K>>(skip) }
}

/// Adds the fewest bytes of the items after the one that failed to what its error needs.
fn with_later_items(error: Error, left: Left, min_size: usize) -> Error {
    let later = match left {
        Left::Exactly(count) if !error.is_out_of_order() => count.saturating_sub(1),
        _ => 0,
    };
    let needed = error.needed().map(|needed| needed.saturating_add(later.saturating_mul(min_size)));
    error.with_needed(needed)
}

impl<K: Copy + Send + Sync + 'static> Items<K> {
    fn stopped(self, error: Error, position: usize, left: Left, reader: &mut Reader<'_>) -> Error {
        let error = with_later_items(error, left, self.min_size);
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
            let (Left::Exactly(count) | Left::Until(_, count) | Left::UpTo(count)) = &mut left;
            *count -= 1;
        }
    }

    /// Passes over the next item, unless the list ends first.
    fn is_done(self, left: Left, reader: &mut Reader<'_>) -> Result<bool> {
        let has_ended = match left {
            Left::Exactly(count) | Left::UpTo(count) => count == 0,
            Left::Until(terminator, most) => terminator.read_as_end(reader)? || most == 0,
        };
        if has_ended {
            return Ok(true);
        }
        let before = reader.progress();
        Ok((self.skip)(self.kept, reader)? || reader.progress() == before)
    }
}
