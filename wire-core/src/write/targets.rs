//! Writing the targets of offsets. `layout` says how they find their places.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::cell::Cell;
use core::mem::{self, ManuallyDrop};

use super::blocks::Placement;
use super::cursor;
use super::end::{End, Stop};
use super::layout::{Image, Layout, Placed, Purpose};
use super::{Findings, Writer};
use crate::read::targets::NO_SCOPE;
use crate::{Error, ErrorKind, Result};

/// The most zeros that offsets which are kept by hand may leave between their targets.
const MAX_ZEROS: usize = 1 << 30;

/// The values that offsets count from. Most values have no offset, so one starts with no layout, and the first offset
/// fails for want of that. The outermost value is then written again with one.
#[derive(Default)]
pub(crate) struct Scopes {
    state: Cell<State>,
    /// Whoever ends the last of them takes the box out, so a writer costs nothing to drop.
    layouts: Cell<Option<ManuallyDrop<Box<Layouts>>>>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum State {
    #[default]
    BetweenValues,
    InValue,
    /// An offset in the value has found no layout.
    LacksLayout,
}

#[derive(Default)]
struct Layouts {
    /// Innermost last.
    open: Vec<Layout>,
    /// How many bytes have been read for values that were left unread.
    loaded: usize,
}

impl Scopes {
    #[inline]
    fn any<T>(&self, work: impl FnOnce(&mut Layouts) -> Option<T>) -> Option<T> {
        let mut layouts = self.layouts.take()?;
        let value = work(&mut layouts);
        self.layouts.set(Some(layouts));
        value
    }

    #[inline]
    fn layout<T>(&self, work: impl FnOnce(&mut Layout) -> T) -> Result<T> {
        self.any(|layouts| layouts.open.last_mut().map(work)).ok_or_else(|| self.lacking())
    }

    #[cold]
    fn lacking(&self) -> Error {
        if self.state.get() == State::InValue {
            self.state.set(State::LacksLayout);
        }
        Error::new(ErrorKind::Invalid, NO_SCOPE)
    }

    fn push(&self, start: usize, is_backward: bool) {
        let mut layouts = self.layouts.take().unwrap_or_default();
        let layout = match layouts.open.last_mut() {
            None => Layout::hopeful(start, is_backward),
            outer => Layout::new(start, is_backward, outer),
        };
        layouts.open.push(layout);
        self.layouts.set(Some(layouts));
    }

    fn pop(&self) -> Option<Layout> {
        let mut layouts = ManuallyDrop::into_inner(self.layouts.take()?);
        let layout = layouts.open.pop();
        self.layouts.set((!layouts.open.is_empty()).then(|| ManuallyDrop::new(layouts)));
        layout
    }

    /// All the bytes of the nearest scope, once a pass has made them.
    #[cold]
    pub(crate) fn image_at(&self, position: usize, purpose: Purpose) -> Result<Option<Image>> {
        self.layout(|layout| layout.image_at(position, purpose))
    }

    /// How many bytes have been read for values that were left unread.
    pub(crate) fn loaded(&self) -> usize {
        self.any(|layouts| Some(layouts.loaded)).unwrap_or(0)
    }

    pub(crate) fn set_loaded(&self, bytes: usize) {
        self.any(|layouts| Some(mem::replace(&mut layouts.loaded, bytes)));
    }
}

/// A value that is being written by itself, and that offsets count from if it lies in no other.
#[derive(Clone, Copy)]
pub(crate) struct Whole {
    before: State,
    start: usize,
    excused: u8,
    pub(crate) has_layout: bool,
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

    #[inline]
    pub(crate) fn begin_whole(&self) -> Whole {
        let before = self.scopes().state.replace(State::InValue);
        Whole { before, start: self.position(), excused: self.cursor.output.excused.get(), has_layout: false }
    }

    #[inline]
    pub(crate) fn end_whole(&self, whole: Whole) {
        self.scopes().state.set(whole.before);
    }

    /// Ends a pass that has failed or has a layout, and tells whether the value must be written again.
    #[cold]
    #[inline(never)]
    pub(crate) fn must_repeat(&mut self, whole: Whole, written: Result<()>, end: End) -> Result<bool> {
        let is_again = self.end_whole_pass(whole, written)?;
        if is_again { Ok(true) } else { end.check(|| self.position()).map(|()| false) }
    }

    fn end_whole_pass(&mut self, whole: Whole, written: Result<()>) -> Result<bool> {
        let scopes = &self.cursor.output.scopes;
        if whole.before != State::BetweenValues {
            return written.map(|()| false);
        }
        let is_again = if scopes.state.replace(State::InValue) == State::LacksLayout {
            self.cursor.truncate(whole.start);
            scopes.push(whole.start, false);
            Ok(true)
        } else {
            self.end_pass(written, 1)
        };
        if is_again == Ok(true) {
            scopes.set_loaded(0);
            self.cursor.output.excused.set(whole.excused);
        } else {
            scopes.pop();
            self.end_whole(whole);
        }
        is_again
    }

    /// Writes the targets after the fixed part. If the value needs another pass, it takes the fixed part back and says
    /// so.
    fn end_pass(&mut self, written: Result<()>, align: usize) -> Result<bool> {
        let scopes = &self.cursor.output.scopes;
        let Some(start) = self.any_layout(|layout| layout.start) else { return written.map(|()| false) };
        let is_last = written.and_then(|()| {
            let fixed = self.written_from(start)?;
            scopes.layout(|layout| layout.finish(fixed, align, MAX_ZEROS))?
        });
        scopes.layout(|layout| match is_last {
            Ok(true) => {
                for (zeros, bytes) in layout.targets().pieces() {
                    self.write_zeros(zeros);
                    self.cursor.put_long_slice(bytes);
                }
                Ok(false)
            }
            Err(error) if !layout.start_again() => Err(error),
            _ => {
                self.cursor.truncate(start);
                Ok(true)
            }
        })?
    }

    /// Runs `work` on the layout of the nearest scope.
    pub(crate) fn layout<T>(&self, work: impl FnOnce(&mut Layout) -> T) -> Result<T> {
        self.scopes().layout(work)
    }

    /// Runs `work` on the layout of the nearest scope, if it has one.
    #[inline]
    pub(crate) fn any_layout<T>(&self, work: impl FnOnce(&mut Layout) -> T) -> Option<T> {
        self.scopes().any(|layouts| layouts.open.last_mut().map(work))
    }

    /// Whether some offset isn't known yet, so that its bytes are wrong and the value will be written again.
    #[inline]
    pub(crate) fn is_measuring(&self) -> bool {
        self.any_layout(|layout| layout.is_measuring()).unwrap_or(false)
    }

    /// Writes a value that offsets count from, with its targets.
    pub(crate) fn write_origin(
        &mut self,
        origin: Origin,
        found: Findings<'_>,
        write: &mut dyn FnMut(&mut Writer<'_>, Findings<'_>) -> Result<()>,
    ) -> Result<()> {
        let start = self.position();
        self.scopes().push(start, origin.find_last.is_some());
        let written = self.origin_passes(origin, found, write);
        let layout = self.scopes().pop();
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
        let (excused, loaded) = (self.cursor.output.excused.get(), self.scopes().loaded());
        loop {
            let last = match origin.find_last {
                Some(_) => self.write_target(Placement::NEXT, found, write).map(|fields| fields.offset),
                None => write(self, found).map(|()| None),
            };
            let offset = last.as_ref().ok().copied().flatten();
            if !self.end_pass(last.map(drop), origin.align)? {
                return Ok(offset);
            }
            found.end.set(end);
            found.changes.set(changes);
            self.cursor.output.excused.set(excused);
            self.scopes().set_loaded(loaded);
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
        let mut target = self.layout(|layout| layout.begin(placement))??;
        let end = Cell::new(End::anywhere());
        let written = cursor::append(&mut target.store, output.settings, |apart| {
            let inner = apart.cursor.output;
            inner.scopes.state.set(State::InValue);
            inner.excused.set(output.excused.get());
            inner.scopes.layouts.swap(&output.scopes.layouts);
            let written = write(apart, Findings { end: &end, ..found });
            inner.scopes.layouts.swap(&output.scopes.layouts);
            output.excused.set(inner.excused.get());
            written.and_then(|()| end.get().check(|| apart.position()))
        });
        let placed = self.layout(|layout| layout.end(target, end.get().must_be_last()))?;
        written.map(|()| placed).map_err(|error| error.unplaced().at(here))
    }
}
