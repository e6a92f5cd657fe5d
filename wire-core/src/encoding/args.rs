//! What a field takes from the fields before it.

use crate::{Reader, Writer};

/// The values of a field's expressions. The derived code passes them to the field's encoding, each wrapper passes
/// them on, and the encoding that needs one uses it. A list's items and a nested type get none.
///
/// A hand-written encoding has no such parameter, yet it may forward to a built-in one: an impl of
/// `DecodeAs<MyList> for Seq<L>` that reads a `Vec` works with `count`. So for the length of a hand-written call,
/// the arguments are *lent* to the reader or the writer, where that inner encoding finds them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Args {
    /// The value of `count`.
    pub(crate) count: Option<usize>,
}

impl Args {
    /// For a field with no such expression.
    pub const NONE: Self = Self { count: None };

    pub(super) fn lend_to_reader<'de, T>(
        self,
        reader: &mut Reader<'de>,
        read: impl FnOnce(&mut Reader<'de>) -> T,
    ) -> T {
        let outer = core::mem::replace(&mut reader.lent, self);
        let result = read(reader);
        reader.lent = outer;
        result
    }

    pub(super) fn lend_to_writer<T>(
        self,
        writer: &mut Writer<'_>,
        write: impl FnOnce(&mut Writer<'_>) -> T,
    ) -> T {
        let outer = writer.cursor.output.lent.replace(self);
        let result = write(writer);
        writer.cursor.output.lent.set(outer);
        result
    }
}
