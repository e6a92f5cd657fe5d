//! What the end of the input means: whether more bytes could follow it, and whether the decode depends on that.

use core::cell::Cell;
use core::fmt::Display;

use crate::error::ByteCount;
use crate::{Error, ErrorKind, Reader, Result};

#[derive(Clone)]
#[repr(align(4))]
pub(crate) struct Edge {
    /// Whether the bytes left are those of a frame, which no more input can lengthen.
    pub(super) is_framed: bool,
    /// Whether this reader ran out of input. If not, an error that says so is from a reader of some part.
    pub(crate) has_run_out: bool,
    /// Whether an offset was met outside any scope.
    pub(crate) lacked_scope: bool,
    reliance: Cell<Reliance>,
}

/// How much the result so far rests on where the input ends.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Reliance {
    None,
    /// The decode stopped where it could go another way if no more bytes come, as at a `trailing` field.
    Trailing,
    /// One more byte could change it, as when an attempt ran out of input.
    NextByte,
    /// It holds only if no more bytes ever come, as for a `rest` field.
    End,
}

impl Edge {
    #[inline]
    pub(super) const fn of_whole_input() -> Self {
        Self {
            is_framed: false,
            has_run_out: false,
            lacked_scope: false,
            reliance: Cell::new(Reliance::None),
        }
    }

    #[inline]
    pub(super) fn rely_on(&self, reliance: Reliance) {
        self.reliance.set(self.reliance.get().max(reliance));
    }
}

impl Reader<'_> {
    /// Checks that at least `len` bytes are left, and reads none. Use it on a length before you allocate, and in
    /// place of an error of your own, so that [`Error::needed`] is right.
    ///
    /// # Errors
    ///
    /// If fewer are left. The error has no offset yet, so that you can give it that of the length.
    #[inline]
    pub fn require(&mut self, len: usize) -> Result<()> {
        if len > self.rest.len() { Err(self.unexpected_end(len).unplaced()) } else { Ok(()) }
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn unexpected_end(&mut self, len: usize) -> Error {
        let left = self.rest.len();
        self.ran_out(len - left, format_args!("{} needed, {left} left", ByteCount(len)))
    }

    /// The error for a value that lacks at least `missing` bytes.
    #[cold]
    pub(crate) fn ran_out(&mut self, missing: usize, message: impl Display) -> Error {
        self.recover();
        self.edge.has_run_out = !self.edge.is_framed;
        let error = Error::new(ErrorKind::UnexpectedEnd, message).at(self.position());
        error.with_needed(self.edge.has_run_out.then_some(missing.max(1)))
    }

    /// Takes back an error's claim that more input can help, if the value will then take more `heap` than is left.
    #[cold]
    pub(crate) fn unless_too_large(&self, error: Error, heap: usize) -> Error {
        if error.needed().is_none() || heap <= self.heap_left() {
            return error;
        }
        let limit = self.config().limits().heap();
        error.with_needed(None).with_note(format_args!("it would also exceed the heap limit of {limit}"))
    }

    /// Lets an error keep its claim that more input can help only if it was this reader that ran out. A hand-written
    /// codec may give a frame a reader of its own, which cannot know that it has a frame.
    #[cold]
    pub(crate) fn vouch_for(&self, error: Error) -> Error {
        if self.edge.has_run_out { error } else { error.with_needed(None) }
    }

    /// Notes that what is being read depends on where the input ends.
    #[inline]
    pub(crate) fn rely_on(&self, reliance: Reliance) {
        if !self.edge.is_framed {
            self.edge.rely_on(reliance);
        }
    }

    /// How much a finished decode rests on where the input ends.
    #[inline]
    pub(crate) fn reliance(&mut self, has_failed: bool) -> Reliance {
        if !has_failed {
            self.recover();
        }
        self.edge.reliance.get()
    }

    /// Runs `read` for a value that says where it ends, however far ahead its codec looks.
    #[inline]
    pub(crate) fn self_delimited<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.edge.reliance.get();
        let value = read(self);
        if self.edge.reliance.get() == Reliance::End {
            self.edge.reliance.set(before);
        }
        value
    }

    /// Whether a `trailing` field is there, where the bytes `rest` are left. It is `None` if a stream must wait for
    /// the next byte to tell.
    #[inline]
    pub(crate) fn has_trailing(&self, rest: &[u8]) -> Option<bool> {
        if rest.is_empty() && self.may_grow() {
            self.rely_on(Reliance::Trailing);
            return None;
        }
        Some(!rest.is_empty())
    }

    /// Notes that the decode carries on although it may have run out of input. If it had, more input could have led
    /// it another way.
    #[inline]
    pub(super) fn recover(&mut self) {
        if core::mem::take(&mut self.edge.has_run_out) {
            self.edge.rely_on(Reliance::NextByte);
        }
    }
}
