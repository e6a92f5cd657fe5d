//! Where to go on looking for the end of a value that has arrived in part.
//!
//! Decoding from the start at every new byte would take quadratic time. A length says how long to wait, but a list of
//! strings or a string with a terminator doesn't. So when a stream's input ends inside those, the error gathers a
//! [`Point`] for each on its way out. The stream then reads on from the innermost, dropping the items, and decodes
//! the item or the value around a list again only once that list is complete.

#![allow(unsafe_code)]

use alloc::vec::Vec;

use crate::encoding::args::OwnedArgs;
use crate::encoding::{Args, DecodeAs};
use crate::schema::Sentinel;
use crate::{Error, Reader, Result};

/// Innermost first. They are no part of an error's identity.
#[derive(Clone, Default)]
pub(crate) struct Points(pub(crate) Vec<Point>);

impl PartialEq for Points {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Points {}

/// The first item of a list that has not arrived whole.
#[derive(Clone)]
pub(crate) struct Point {
    position: usize,
    left: Left,
    item: Item,
    args: OwnedArgs,
}

/// The items from that one on.
#[derive(Clone, Copy)]
pub(crate) enum Left {
    Exactly(usize),
    /// At most so many, and then a terminator.
    Until(Sentinel, usize),
}

/// How to pass over one item.
#[derive(Clone, Copy)]
pub(crate) struct Item {
    skip: fn(Args<'_>, &mut Reader<'_>) -> Result<()>,
    min_size: usize,
}

impl Item {
    #[inline]
    pub(crate) fn of<'de, E: DecodeAs<'de, T> + ?Sized, T>() -> Self {
        let skip: fn(Args<'_>, &mut Reader<'de>) -> Result<()> =
            |args, reader| E::__decode_part(args, reader).map(drop);
        // SAFETY: only the lifetime of the input changes. The function is kept only for the reader of a stream, whose
        // type is `for<'de> Decode<'de>`. Whatever that calls with the reader is therefore valid for input of every
        // lifetime, and the item is dropped before the call returns.
        let skip = unsafe {
            core::mem::transmute::<
                fn(Args<'_>, &mut Reader<'de>) -> Result<()>,
                fn(Args<'_>, &mut Reader<'_>) -> Result<()>,
            >(skip)
        };
        Self { skip, min_size: E::MIN_SIZE }
    }
}

impl Reader<'_> {
    /// Adds to an error in the item at `position` what is known of the list's other items.
    #[cold]
    #[inline(never)]
    pub(crate) fn resume_at(
        &self,
        error: Error,
        position: usize,
        left: Left,
        item: Item,
        args: Args<'_>,
    ) -> Error {
        let Some(needed) = error.needed() else { return error };
        let later = if let Left::Exactly(count) = left { count.saturating_sub(1) } else { 0 };
        let mut error = error.with_needed(Some(needed.saturating_add(later.saturating_mul(item.min_size))));
        if self.edge.is_stream {
            error.resume_points().0.push(Point { position, left, item, args: args.to_owned() });
        }
        error
    }

    /// Reads a list's terminator, if it comes next.
    #[inline]
    pub(crate) fn read_terminator(&mut self, terminator: &Sentinel) -> Result<bool> {
        if terminator.read(self)? {
            return Ok(true);
        }
        if terminator.bytes().starts_with(self.rest) {
            return Err(self.ran_out(1, format_args!("the input ends before the terminator {terminator}")));
        }
        Ok(false)
    }

    /// Passes over the rest of a list. It stops early, with no error, at anything that only a whole decode can judge.
    pub(crate) fn resume(&mut self, point: &Point) -> Result<()> {
        let (item, mut left) = (point.item, point.left);
        self.rest = self.whole.0.get(point.position..).unwrap_or_default();
        point.args.lend(|args| {
            loop {
                let start = self.position();
                let is_done = match left {
                    Left::Exactly(count) => Ok(count == 0),
                    Left::Until(terminator, most) => {
                        self.read_terminator(&terminator).map(|ends| ends || most == 0)
                    }
                };
                let is_done = is_done.and_then(|is_done| match is_done {
                    true => Ok(true),
                    false => (item.skip)(args, self).map(|()| self.position() == start),
                });
                if is_done.map_err(|error| self.resume_at(self.vouch_for(error), start, left, item, args))? {
                    return Ok(());
                }
                let (Left::Exactly(count) | Left::Until(_, count)) = &mut left;
                *count -= 1;
            }
        })
    }
}
