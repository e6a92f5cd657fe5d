//! What the end of the input means: whether more bytes could follow it, and whether the decode depends on that.

use core::fmt::Display;

use crate::error::ByteCount;
use crate::{Error, ErrorKind, Reader, Result};

#[derive(Clone, Copy)]
#[repr(align(4))]
pub(crate) struct Edge {
    /// Whether the bytes left are those of a frame, which no more input can lengthen.
    pub(super) is_framed: bool,
    /// Whether this reader ran out of input. If not, an error that says so is from a reader of some part.
    has_run_out: bool,
    /// Whether the decode will be tried again with more input, so that errors should say where to resume.
    pub(crate) is_stream: bool,
    pub(crate) reliance: Reliance,
}

/// How much the result so far rests on where the input ends.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Reliance {
    None,
    /// One more byte could change it, as for a `trailing` field.
    NextByte,
    /// It holds only if no more bytes ever come, as for a `rest` field.
    End,
}

impl Edge {
    pub(super) const WHOLE_INPUT: Self =
        Self { is_framed: false, has_run_out: false, is_stream: false, reliance: Reliance::None };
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
    pub(crate) fn rely_on(&mut self, reliance: Reliance) {
        if !self.edge.is_framed {
            self.edge.reliance = self.edge.reliance.max(reliance);
        }
    }

    /// Carries on after an error, inside a frame or not as `before`.
    pub(super) fn recover(&mut self, before: Edge) {
        let has_run_out = core::mem::take(&mut self.edge.has_run_out);
        self.edge.is_framed = before.is_framed;
        if has_run_out {
            self.edge.reliance = self.edge.reliance.max(Reliance::NextByte);
        }
    }
}
