//! Reading the targets of offsets.
//!
//! An offset counts from the start of a *scope*: the outermost value, or the nearest one whose type has `origin`. That
//! value ends at the furthest byte that it or a target reaches.

use core::any::type_name;

use bytes::Bytes;

use super::budget::Nesting;
use super::edge::Reliance;
use super::seek::{CALL, Spot};
use super::trace::Note;
use crate::{Config, Error, ErrorKind, Reader, Result};

/// The part of the input that offsets can reach. All three numbers are positions of the reader.
#[derive(Clone, Copy)]
pub(crate) struct Scope {
    pub(super) start: usize,
    pub(super) end: usize,
    /// The end of the furthest target so far.
    reach: usize,
    is_framed: bool,
    /// Whether the value runs to `end`.
    pub(crate) takes_rest: bool,
}

impl Scope {
    /// What a reader has between values.
    pub(super) const NONE: Self =
        Self { start: usize::MAX, end: 0, reach: 0, is_framed: false, takes_rest: false };

    #[inline]
    fn is_open(&self) -> bool {
        self.start != Self::NONE.start
    }
}

/// A target that the reader has gone to.
struct Visit<'de> {
    from: Spot<'de>,
    start: usize,
    /// What the part around it has skipped.
    skipped: usize,
}

impl<'de> Reader<'de> {
    /// Starts a scope where the bytes `rest` are left, and returns the one around it.
    #[inline]
    pub(crate) fn open_scope(&mut self, rest: &[u8]) -> Scope {
        let start = self.end - rest.len();
        let scope =
            Scope { start, end: self.end, reach: 0, is_framed: self.edge.is_framed, takes_rest: false };
        core::mem::replace(&mut self.scope, scope)
    }

    /// Starts a scope here unless the reader is in one, and tells whether it did.
    #[inline]
    pub(crate) fn open_outermost(&mut self) -> bool {
        let is_outermost = !self.scope.is_open();
        if is_outermost {
            self.open_scope(self.rest);
        }
        is_outermost
    }

    /// Ends the scope of a value if that `is_outermost`. Returns what is left after the value and its targets, where
    /// `rest` is left after its fixed part.
    #[inline]
    pub(crate) fn close_outermost(
        &mut self,
        is_outermost: bool,
        rest: Option<&'de [u8]>,
    ) -> Option<&'de [u8]> {
        if !is_outermost {
            return rest;
        }
        let rest = rest.map(|rest| self.after_targets(rest));
        self.scope.start = Scope::NONE.start;
        rest
    }

    /// What is left after the scope's value, where `rest` is left after its fixed part.
    #[inline]
    pub(crate) fn after_targets(&mut self, rest: &'de [u8]) -> &'de [u8] {
        if self.scope.reach == 0 {
            return rest;
        }
        let beyond = self.scope.reach.saturating_sub(self.end - rest.len());
        self.used.skipped += beyond;
        rest.get(beyond..).unwrap_or_default()
    }

    /// Makes the scope's value run to the end of the input, or of the size around it.
    #[inline]
    pub(crate) fn reach_the_end(&mut self) {
        self.scope.reach = self.scope.end;
        self.scope.takes_rest = true;
        if !self.scope.is_framed {
            self.edge.rely_on(Reliance::End);
        }
    }

    /// The offset in the scope at which the bytes `rest` are left.
    #[inline]
    pub(crate) fn offset_in_scope(&mut self, rest: &[u8]) -> Result<usize> {
        (self.end - rest.len()).checked_sub(self.scope.start).ok_or_else(|| self.no_scope())
    }

    #[cold]
    fn no_scope(&mut self) -> Error {
        self.edge.lacked_scope = true;
        Error::new(ErrorKind::Invalid, NO_SCOPE).at(self.position())
    }

    /// Goes to an offset, and returns the bytes from there on.
    #[inline]
    fn go_to(&mut self, offset: usize) -> Option<(Visit<'de>, &'de [u8])> {
        let (whole, first) = self.whole;
        let start = self.scope.start.checked_add(offset)?;
        let there = whole.get(start.checked_sub(first)?..self.scope.end.checked_sub(first)?)?;
        let visit = Visit { from: self.spot(), start, skipped: core::mem::take(&mut self.used.skipped) };
        self.end = self.scope.end;
        self.edge.is_framed = self.scope.is_framed;
        Some((visit, there))
    }

    /// Leaves a target that ends at the position `end`, and counts its bytes.
    #[inline]
    fn come_back(&mut self, visit: Visit<'de>, end: usize) -> Result<()> {
        let skipped = core::mem::replace(&mut self.used.skipped, visit.skipped);
        self.scope.reach = self.scope.reach.max(end);
        self.return_to(visit.from);
        self.count_reread(CALL + end.saturating_sub(visit.start).saturating_sub(skipped))
    }

    /// Runs `read` at an offset of the scope, and returns its value and its length. `here` is where the offset lies.
    pub(crate) fn read_target<T>(
        &mut self,
        offset: usize,
        here: usize,
        read: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<(T, usize)> {
        let before = self.position();
        let Some((visit, there)) = self.go_to(offset) else {
            return Err(self.outside(offset).unplaced().at(here));
        };
        let start = visit.start;
        self.rest = there;
        let value = self.in_block(before, read);
        let end = self.position();
        let counted = self.come_back(visit, end);
        match value {
            Ok(value) => counted.map(|()| (value, end - start)),
            Err(error) => Err(error.at(end).out_of_target(start, type_name::<T>(), here)),
        }
    }

    /// [`read_target`](Self::read_target) for the in-place decoder. It returns the length.
    #[inline]
    pub(crate) fn fill_target(
        &mut self,
        offset: usize,
        fill: impl FnOnce(&'de [u8], &mut Self) -> Option<&'de [u8]>,
    ) -> Option<usize> {
        let (visit, there) = self.go_to(offset)?;
        let len = there.len() - fill(there, self)?.len();
        let end = visit.start + len;
        self.come_back(visit, end).ok().map(|()| len)
    }

    #[cold]
    fn outside(&mut self, offset: usize) -> Error {
        let Some(len) = self.scope.end.checked_sub(self.scope.start) else { return self.no_scope() };
        let was_framed = core::mem::replace(&mut self.edge.is_framed, self.scope.is_framed);
        let message = format_args!("the offset {offset} points past the end, which is at {len}");
        let error = self.ran_out(offset - len, message);
        self.edge.is_framed = was_framed;
        error.out_of_order()
    }

    /// The offset that an `at` field is read at. It is the one that the field `said`, unless the trace knows better.
    #[inline]
    pub(crate) fn aim(&mut self, said: usize) -> usize {
        self.note(Note::At(said));
        self.trace.as_mut().and_then(|trace| trace.next_guided()).unwrap_or(said)
    }

    /// The bytes of a target that has been read.
    pub(crate) fn target_bytes(&self, offset: usize, len: usize) -> &'de [u8] {
        let (whole, first) = self.whole;
        let start = self.scope.start.saturating_add(offset).saturating_sub(first);
        whole.get(start..).and_then(|later| later.get(..len)).unwrap_or_default()
    }

    /// All the input from the start of the scope on. The scope's value then takes all of it.
    pub(crate) fn scope_bytes(&mut self) -> Result<&'de [u8]> {
        let Some(len) = self.scope.end.checked_sub(self.scope.start) else { return Err(self.no_scope()) };
        self.reach_the_end();
        self.count_reread(CALL + len)?;
        Ok(self.target_bytes(0, len))
    }

    /// Notes the place, which must lie in a scope, to read from it later.
    #[inline]
    pub(crate) fn bookmark(&self) -> Bookmark<'de> {
        Bookmark {
            whole: self.whole,
            source: self.source,
            start: self.position(),
            end: self.end,
            scope: (self.scope.start, self.scope.end),
            nesting: self.used.nesting,
            config: *self.config(),
        }
    }

    /// Takes all the bytes that are left, unread. The offsets in them may lead anywhere in the scope.
    #[inline]
    pub(crate) fn leave_unread(&mut self) {
        self.reach_the_end();
        self.used.skipped += self.rest.len();
        self.rest = &[];
    }
}

pub(crate) const NO_SCOPE: &str = "the offset has no start to count from; give the type around it `origin`";

/// All that a reader needs to come back to a place.
#[derive(Clone, Copy)]
pub(crate) struct Bookmark<'de> {
    whole: (&'de [u8], usize),
    source: Option<&'de Bytes>,
    pub(crate) start: usize,
    end: usize,
    scope: (usize, usize),
    nesting: Nesting,
    config: Config,
}

impl<'de> Bookmark<'de> {
    /// Runs `read` there, with a heap budget of its own. `reread` counts the bytes that are read out of order, and may
    /// be shared between calls.
    pub(crate) fn read<T>(
        &self,
        reread: &mut usize,
        read: impl FnOnce(&mut Reader<'de>) -> Result<T>,
    ) -> Result<T> {
        let (whole, first) = self.whole;
        let (start, end) = self.scope;
        let mut reader = Reader::new(whole, &self.config).with_offset(first);
        reader.source = self.source;
        reader.rest = whole.get(self.start - first..self.end - first).unwrap_or_default();
        reader.end = self.end;
        reader.edge.is_framed = true;
        reader.scope = Scope { start, end, is_framed: true, ..Scope::NONE };
        reader.used.nesting = self.nesting;
        reader.used.reread = *reread;
        let value = reader.nested(read)?;
        reader.count_reread(CALL + (reader.position() - self.start).saturating_sub(reader.used.skipped))?;
        *reread = reader.used.reread;
        Ok(value)
    }
}
