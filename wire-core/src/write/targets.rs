//! Writing the targets of offsets. `layout` says how they find their places.

use alloc::vec::Vec;
use core::cell::{Cell, RefCell};

use super::cursor;
use super::end::{End, Stop};
use super::layout::{Image, Layout, Outcome, Placement};
use super::{Findings, Writer};
use crate::read::targets::NO_SCOPE;
use crate::{Error, ErrorKind, Result};

/// The most zeros that offsets which are kept by hand may leave between their targets.
const MAX_ZEROS: usize = 1 << 30;

/// The values that offsets count from. A writer that meets no offset only notes where its outermost value starts.
#[derive(Default)]
pub(crate) struct Scopes {
    outermost: Cell<Option<usize>>,
    /// Whether the outermost value has a layout, which is the first of them.
    has_layout: Cell<bool>,
    /// How many values that are out of bounds each pass over the outermost value lets pass.
    excused: Cell<u8>,
    /// Innermost last.
    layouts: RefCell<Vec<Layout>>,
    /// How many bytes have been read for values that were left unread.
    pub(crate) loaded: Cell<usize>,
}

impl Scopes {
    fn layout<T>(&self, work: impl FnOnce(&mut Layout) -> T) -> Result<T> {
        let mut layouts = self.layouts.borrow_mut();
        if let Some(start) = self.outermost.get().filter(|_| layouts.is_empty()) {
            layouts.push(Layout::new(start, false, None));
            self.has_layout.set(true);
        }
        layouts.last_mut().map(work).ok_or_else(|| Error::new(ErrorKind::Invalid, NO_SCOPE))
    }

    /// All the bytes of the nearest scope, once a pass has made them.
    #[cold]
    pub(crate) fn image_at(&self, position: usize, feeds_back: bool) -> Result<Option<Image>> {
        self.layout(|layout| layout.image_at(position, feeds_back))
    }

    /// Lends all that a writer of a target needs. The same call with the two swapped gives it back.
    fn hand_to(&self, other: &Self) {
        other.layouts.swap(&self.layouts);
        other.loaded.set(self.loaded.get());
    }
}

/// Gives the offset of a type's fields in all of its bytes.
pub(crate) type FindLast = fn(&[u8]) -> Option<usize>;

/// What a type with `origin` says of its whole value.
#[derive(Clone, Copy, Debug)]
pub struct Origin {
    /// Whether it runs to the end of the input.
    pub takes_rest: bool,
    /// The function that finds its fields, if they come after their targets.
    pub find_last: Option<FindLast>,
    /// What its length is a multiple of.
    pub align: usize,
}

impl Writer<'_> {
    #[inline]
    pub(crate) fn scopes(&self) -> &Scopes {
        &self.cursor.output.scopes
    }

    /// Lets so many values that are out of bounds pass.
    pub(crate) fn excuse(&self, count: u8) {
        self.cursor.output.excused.set(count);
        self.scopes().excused.set(count);
    }

    /// Starts a value unless the writer is in one, and tells whether it did.
    #[inline]
    pub(crate) fn open_outermost(&self) -> bool {
        let is_outermost = self.scopes().outermost.get().is_none();
        if is_outermost {
            self.scopes().outermost.set(Some(self.position()));
        }
        is_outermost
    }

    /// Ends a pass over the outermost value, and tells whether it must be written again.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn close_outermost(&mut self, written: Result<()>) -> Result<bool> {
        if !self.scopes().has_layout.get() {
            self.scopes().outermost.set(None);
            return written.map(|()| false);
        }
        let mut is_again = false;
        cursor::in_registers(self, |writer| writer.settle_outermost(written).map(|again| is_again = again))?;
        Ok(is_again)
    }

    #[cold]
    #[inline(never)]
    fn settle_outermost(&mut self, written: Result<()>) -> Result<bool> {
        let is_first = self.layout(|layout| layout.is_first_pass())?;
        let is_again = written.and_then(|()| self.end_pass(1));
        let scopes = self.scopes();
        scopes.loaded.set(0);
        self.excuse(scopes.excused.get());
        if is_again != Ok(true) {
            scopes.layouts.take();
            scopes.has_layout.set(false);
            scopes.outermost.set(None);
        } else if is_first {
            // The layout began at the first offset, and `origin` types may have come before that.
            self.layout(Layout::forget_nested)?;
        }
        is_again
    }

    /// Writes the targets after the fixed part. If they aren't settled, it takes the fixed part back and says so.
    fn end_pass(&mut self, align: usize) -> Result<bool> {
        let (start, output) = (self.layout(|layout| layout.start)?, self.cursor.output);
        let fixed = self.written_from(start)?;
        let mut layouts = output.scopes.layouts.borrow_mut();
        match layouts.last_mut().map(|layout| layout.finish(fixed, align, MAX_ZEROS)).transpose()? {
            Some(Outcome::Settled(targets)) => self.cursor.put_long_slice(&targets),
            _ => {
                self.cursor.truncate(start);
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Runs `work` on the layout of the nearest scope. The outermost value gets one at the first call.
    pub(crate) fn layout<T>(&self, work: impl FnOnce(&mut Layout) -> T) -> Result<T> {
        self.scopes().layout(work)
    }

    /// Runs `work` on the layout of the nearest scope, if it has one.
    #[inline]
    pub(crate) fn any_layout<T>(&self, work: impl FnOnce(&mut Layout) -> T) -> Option<T> {
        self.scopes().layouts.borrow_mut().last_mut().map(work)
    }

    /// Writes a value that offsets count from, with its targets.
    pub(crate) fn write_origin(
        &mut self,
        origin: Origin,
        found: Findings<'_>,
        write: &mut dyn FnMut(&mut Writer<'_>, Findings<'_>) -> Result<()>,
    ) -> Result<()> {
        let start = self.position();
        let scopes = &self.cursor.output.scopes;
        let layout = Layout::new(start, origin.find_last.is_some(), scopes.layouts.borrow_mut().last_mut());
        scopes.layouts.borrow_mut().push(layout);
        let written = self.origin_passes(origin, found, write);
        let layout = scopes.layouts.borrow_mut().pop();
        if origin.takes_rest || layout.as_ref().is_some_and(|layout| layout.takes_rest) {
            found.note_end(|end| end.stop_at(self.position(), Stop::Rest, None));
        }
        self.any_layout(|outer| layout.map(|layout| outer.keep_plan(layout)));
        match (written?, origin.find_last) {
            (Some(last), Some(find)) if find(self.written_from(start)?) != Some(last) => {
                let message = format_args!("the fields lie at offset {last}, where `last` doesn't find them");
                Err(Error::new(ErrorKind::Invalid, message).at(start + last))
            }
            _ => Ok(()),
        }
    }

    /// Returns the offset of the fields, if they come last.
    fn origin_passes(
        &mut self,
        origin: Origin,
        found: Findings<'_>,
        write: &mut dyn FnMut(&mut Writer<'_>, Findings<'_>) -> Result<()>,
    ) -> Result<Option<usize>> {
        let (end, changes) = (found.end.get(), found.changes.get());
        let (excused, loaded) = (self.cursor.output.excused.get(), self.scopes().loaded.get());
        loop {
            let last = match origin.find_last {
                Some(_) => self.write_target(Placement::Aligned(1), found, write)?.offset,
                None => write(self, found).map(|()| None)?,
            };
            if !self.end_pass(origin.align)? {
                return Ok(last);
            }
            found.end.set(end);
            found.changes.set(changes);
            self.cursor.output.excused.set(excused);
            self.scopes().loaded.set(loaded);
        }
    }

    /// Writes a target apart from the bytes so far. Its place isn't known to an error, which gets that of the pointer.
    pub(crate) fn write_target(
        &mut self,
        placement: Placement,
        found: Findings<'_>,
        write: &mut dyn FnMut(&mut Writer<'_>, Findings<'_>) -> Result<()>,
    ) -> Result<Placed> {
        let (here, output) = (self.position(), self.cursor.output);
        let (block, offset) = self.layout(|layout| layout.begin(placement))??;
        let end = Cell::new(End::anywhere());
        let bytes = cursor::collect(output.settings, |apart| {
            let inner = apart.cursor.output;
            inner.scopes.outermost.set(Some(0));
            inner.excused.set(output.excused.get());
            output.scopes.hand_to(&inner.scopes);
            let written = write(apart, Findings { end: &end, ..found });
            inner.scopes.hand_to(&output.scopes);
            output.excused.set(inner.excused.get());
            written.and_then(|()| end.get().check(|| apart.position()))
        });
        let len = bytes.as_ref().map_or(0, Vec::len);
        let is_last = end.get().must_be_last();
        let (bytes, written) = match bytes {
            Ok(bytes) => (bytes, Ok(Placed { block, offset, len })),
            Err(error) => (Vec::new(), Err(error.unplaced().at(here))),
        };
        self.layout(|layout| layout.end(bytes, is_last))?;
        written
    }
}

/// A target that has been written.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Placed {
    pub(crate) block: usize,
    /// `None` while the pass only measures.
    pub(crate) offset: Option<usize>,
    pub(crate) len: usize,
}
