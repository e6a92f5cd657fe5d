//! What the encoder finds out about its output as it writes.

use core::cell::Cell;

use super::Writer;
use super::end::End;
use crate::Result;

/// Derived types and built-in encodings pass this to their parts. It is two references, so that the compiler can
/// remove either one where nothing uses it, as is so for most types.
///
/// A hand-written codec doesn't pass it on. Each value that such a codec writes is checked by itself, and the codec is
/// free to frame that value in its own way.
#[derive(Clone, Copy, Debug)]
pub struct Findings<'a> {
    pub(crate) end: &'a Cell<End>,
    pub(crate) changes: &'a Cell<Changes>,
}

/// Whether what was written will be read back as another value.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Changes {
    /// Only decoding can tell, as for a hand-written codec or a conversion.
    is_possible: bool,
    /// A part is known to differ, such as a stale `computed` field.
    pub(crate) is_certain: bool,
}

impl Changes {
    /// What the encoder starts with. Nothing can be added to it, so no time is spent on looking for changes until
    /// [`Findings::take_changes`] is called.
    const UNWATCHED: Self = Self { is_possible: true, is_certain: true };

    #[inline]
    pub(crate) fn any(self) -> bool {
        self.is_possible | self.is_certain
    }
}

impl Findings<'_> {
    /// Runs `write` with findings of its own, which nobody looks at afterwards.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn apart<T>(write: impl FnOnce(Findings<'_>) -> T) -> T {
        write(Findings { end: &Cell::new(End::anywhere()), changes: &Cell::new(Changes::UNWATCHED) })
    }

    /// Changes what is needed of the output's end.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn note_end(self, note: impl FnOnce(&mut End)) {
        let mut end = self.end.get();
        note(&mut end);
        self.end.set(end);
    }

    /// Whether it is worth finding out if a part changes.
    #[inline]
    #[must_use]
    pub fn is_watched(self) -> bool {
        !self.changes.get().is_certain
    }

    /// Notes a part that may be read back as another value.
    #[inline]
    pub fn note_possible_change(self) {
        self.changes.set(Changes { is_possible: true, ..self.changes.get() });
    }

    /// Notes whether a part will be read back as another value.
    #[inline]
    pub fn note_change(self, is_certain: bool) {
        self.add_changes(Changes { is_possible: false, is_certain });
    }

    /// Starts to watch a value, and returns the changes before it.
    #[inline]
    pub(crate) fn take_changes(self) -> Changes {
        self.changes.take()
    }

    /// Adds to the changes, and returns what they were. With the result of `take_changes`, this ends a watch.
    #[inline]
    pub(crate) fn add_changes(self, more: Changes) -> Changes {
        let changes = self.changes.get();
        self.changes.set(Changes {
            is_possible: changes.is_possible | more.is_possible,
            is_certain: changes.is_certain | more.is_certain,
        });
        changes
    }

    /// Runs `write` for a value that nothing follows as far as its reader can see, such as a `sized` field, and checks
    /// that it ends where it must.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn framed(
        self,
        writer: &mut Writer<'_>,
        write: impl FnOnce(&mut Writer<'_>, Findings<'_>) -> Result<()>,
    ) -> Result<()> {
        let mut end = Cell::new(End::anywhere());
        write(writer, Findings { end: &end, ..self })?;
        end.get_mut().check(|| writer.position())
    }
}
