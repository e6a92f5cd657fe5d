//! Asking what a type can hold, where it may hold itself.

use core::any::type_name;

/// The derived types that a question has passed through, innermost first. They go by name, since a type that borrows
/// has no `TypeId`.
#[derive(Clone, Copy, Debug)]
pub struct Trail<'a>(Option<(&'static str, &'a Trail<'a>)>);

impl Trail<'_> {
    /// Where a question starts.
    pub const EMPTY: Self = Self(None);

    /// The trail for the fields of a `V`, unless they are being asked already.
    #[inline]
    #[must_use]
    pub fn enter<V: ?Sized>(&self) -> Option<Trail<'_>> {
        let name = type_name::<V>();
        let mut names = core::iter::successors(self.0, |(_, outer)| outer.0);
        names.all(|(entered, _)| entered != name).then_some(Trail(Some((name, self))))
    }
}
