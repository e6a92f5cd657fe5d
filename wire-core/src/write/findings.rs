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
    /// Whether something was written that may be read back as another value: a stale `computed` field, for example.
    pub(crate) is_changed: &'a Cell<bool>,
}

impl Findings<'_> {
    /// Runs `write` with findings of its own, which nobody looks at afterwards.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn apart<T>(write: impl FnOnce(Findings<'_>) -> T) -> T {
        write(Findings { end: &Cell::new(End::anywhere()), is_changed: &Cell::new(false) })
    }

    /// Changes what is needed of the output's end.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn note_end(self, note: impl FnOnce(&mut End)) {
        let mut end = self.end.get();
        note(&mut end);
        self.end.set(end);
    }

    /// Notes a change, if there was one.
    #[inline]
    pub(crate) fn note_change(self, is_changed: bool) {
        self.is_changed.set(self.is_changed.get() | is_changed);
    }

    /// Runs `write`, and tells whether it changed anything.
    #[inline]
    pub(crate) fn watch(self, write: impl FnOnce(Self) -> Result<()>) -> Result<bool> {
        let was_changed = self.is_changed.take();
        write(self)?;
        let is_changed = self.is_changed.get();
        self.note_change(was_changed);
        Ok(is_changed)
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
