//! What a field takes from the fields before it.

#![allow(missing_docs, reason = "only the derive's output names these")]

use alloc::boxed::Box;
use core::any::Any;
use core::cell::Cell;
use core::panic::{RefUnwindSafe, UnwindSafe};

use super::bits::Partial;
use crate::{Reader, Writer};

/// The values of a field's expressions. The derived code passes them to the field's encoding, each wrapper passes
/// them on, and the encoding that needs one uses it. A nested type gets only its context.
///
/// A hand-written encoding has no such parameter, yet it may forward to a built-in one: an impl of
/// `DecodeAs<MyList> for Seq<L>` that reads a `Vec` works with `count`. So for the length of a hand-written call,
/// the count is *lent* to the reader or the writer, where that inner encoding finds it.
#[derive(Clone, Copy, Debug)]
pub struct Args<'a>(Option<&'a Values<'a>>);

/// What [`Args`] points to.
#[derive(Clone, Copy, Debug)]
pub struct Values<'a> {
    pub count: Option<usize>,
    pub size: Option<usize>,
    /// The value of `oneof(from = ..)`.
    pub tag: Option<i128>,
    /// The value of `big_if`.
    pub is_big: bool,
    /// Where the field starts in its struct or variant, for `align`.
    pub offset: usize,
    /// The value of `pass`.
    pub context: Option<&'a dyn Context>,
    /// The byte that a run of bit fields has begun.
    pub bits: Option<&'a Cell<Partial>>,
    /// Whether the value being written only holds a place, so that its `range` doesn't apply.
    pub is_stand_in: bool,
}

/// The type of a context.
pub trait Context: Any + Send + Sync + UnwindSafe + RefUnwindSafe {
    fn boxed(&self) -> Box<dyn Context>;
}

impl<T: Copy + Any + Send + Sync + UnwindSafe + RefUnwindSafe> Context for T {
    fn boxed(&self) -> Box<dyn Context> {
        Box::new(*self)
    }
}

impl core::fmt::Debug for dyn Context {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.write_str("..")
    }
}

impl Values<'_> {
    pub const NONE: Self = Self {
        count: None,
        size: None,
        tag: None,
        is_big: false,
        offset: 0,
        context: None,
        bits: None,
        is_stand_in: false,
    };
}

impl<'a> Args<'a> {
    /// For a field with no such expression.
    pub const NONE: Self = Self(None);

    #[inline]
    #[must_use]
    pub const fn new(values: &'a Values<'a>) -> Self {
        Self(Some(values))
    }

    #[inline]
    #[must_use]
    pub fn values(self) -> Values<'a> {
        if let Some(values) = self.0 { *values } else { Values::NONE }
    }

    #[inline]
    pub(crate) fn count(self) -> Option<usize> {
        if let Some(values) = self.0 { values.count } else { None }
    }

    /// What a list passes to its items: nothing, unless they take a tag or a context.
    #[inline]
    pub(crate) fn for_items(self) -> Self {
        match self.0 {
            Some(Values { tag: None, context: None, .. }) | None => Self::NONE,
            Some(_) => self,
        }
    }

    /// Keeps what a list's items take.
    pub(crate) fn to_owned(self) -> OwnedArgs {
        OwnedArgs { tag: self.values().tag, context: self.values().context.map(Context::boxed) }
    }
}

pub(crate) struct OwnedArgs {
    tag: Option<i128>,
    context: Option<Box<dyn Context>>,
}

impl OwnedArgs {
    pub(crate) fn lend<T>(&self, run: impl FnOnce(Args<'_>) -> T) -> T {
        run(Args::new(&Values { tag: self.tag, context: self.context.as_deref(), ..Values::NONE }))
    }
}

impl Clone for OwnedArgs {
    fn clone(&self) -> Self {
        self.lend(|args| args.to_owned())
    }
}

pub(super) fn lend_to_reader<'de, T>(
    count: usize,
    reader: &mut Reader<'de>,
    read: impl FnOnce(&mut Reader<'de>) -> T,
) -> T {
    let outer = reader.lent_count.replace(count);
    let result = read(reader);
    reader.lent_count = outer;
    result
}

pub(super) fn lend_to_writer<T>(
    count: usize,
    writer: &mut Writer<'_>,
    write: impl FnOnce(&mut Writer<'_>) -> T,
) -> T {
    let outer = writer.cursor.output.lent_count.replace(Some(count));
    let result = write(writer);
    writer.cursor.output.lent_count.set(outer);
    result
}
