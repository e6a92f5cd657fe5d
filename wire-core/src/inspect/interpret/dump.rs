//! What each byte of an input means.

use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{self, Write};
use core::num::NonZeroU32;
use core::ops::Range;

use super::words::type_name;
use crate::inspect::value::Value;
use crate::inspect::value::text::Key;
use crate::schema::{Number, Schema};
use crate::{Config, Error, Version};

/// An input with the meaning of each of its bytes, up to the failure if it has one. It prints as a table:
///
/// ```text
///      0                           Hello
///      0  ac 02                      id: 300  varuint32
///      2  01                         name?: present
///      3  02 41 6c                   name: "Al"  string
///      6  07 00 00 00                body: Move (7)  Body as u32
///     10  00 00                    (not read): 2 bytes
///         ^^ Hello.body.Move.x at byte 10: 4 bytes needed, 2 left
/// ```
#[derive(Clone, Debug)]
pub struct Dump<'de> {
    pub(in crate::inspect) input: &'de [u8],
    pub(in crate::inspect) config: Config,
    /// Outer before inner. Their ranges follow one another with no gap, except where an offset leads elsewhere.
    pub(in crate::inspect) rows: Vec<Row>,
    error: Option<Error>,
}

/// One line of a dump. There may be millions, so it is kept small.
#[derive(Clone, Debug)]
pub(in crate::inspect) struct Row {
    pub(in crate::inspect) label: Label,
    /// The parent's index, plus one.
    pub(super) parent: Option<NonZeroU32>,
    /// Its own bytes, without those of its parts.
    pub(in crate::inspect) range: Range<usize>,
    pub(in crate::inspect) role: Role,
    pub(in crate::inspect) is_bits: bool,
    pub(in crate::inspect) form: WireType,
    pub(in crate::inspect) value: Value,
    pub(in crate::inspect) meaning: Option<Box<Cow<'static, str>>>,
}

#[derive(Clone, Debug)]
pub(in crate::inspect) enum Label {
    Field(Cow<'static, str>),
    Item(usize),
    /// The one unnamed field of its parent.
    Payload,
    /// Bytes that are no field, and have the path of their parent.
    Note(&'static str),
}

#[derive(Clone, Copy, Debug)]
pub(in crate::inspect) enum WireType {
    Schema(&'static Schema),
    Number(Number),
    Named(&'static str),
}

/// What the bytes of a [`Leaf`] are for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// A number, a bool or flags, or a string or bytes with their length.
    Value,
    /// The number of a list's items.
    Count,
    /// The length in bytes of a `sized` value.
    Size,
    /// Whether an optional value follows.
    Presence,
    /// The tag of an enum.
    Tag,
    /// A constant.
    Constant,
    /// A header, padding, reserved bytes or bits, a terminator, or what starts or ends a custom form. It has no value.
    Framing,
    /// A pointer. The leaves of its target come next.
    Offset,
}

impl Row {
    pub(super) fn note(note: &'static str, range: Range<usize>) -> Self {
        let (label, role, form) = (Label::Note(note), Role::Framing, WireType::Named(""));
        Self { label, parent: None, range, role, is_bits: false, form, value: Value::Null, meaning: None }
    }

    pub(super) fn below(self, parent: Option<usize>) -> Self {
        Self { parent: parent.and_then(|index| NonZeroU32::new((index + 1).try_into().ok()?)), ..self }
    }

    pub(in crate::inspect) fn parent(&self) -> Option<usize> {
        self.parent.map(|number| number.get() as usize - 1)
    }

    pub(super) fn is_leaf(&self) -> bool {
        !self.range.is_empty() || self.is_bits
    }

    pub(in crate::inspect) fn wire_type(&self, version: Option<Version>) -> String {
        match self.form {
            WireType::Schema(schema) => type_name(schema, version),
            WireType::Number(number) => number.to_string(),
            WireType::Named(name) => name.into(),
        }
    }
}

impl<'de> Dump<'de> {
    pub(in crate::inspect) fn new(
        input: &'de [u8],
        config: Config,
        rows: Vec<Row>,
        mut errors: impl Iterator<Item = Error>,
    ) -> Self {
        Self { input, config, rows, error: errors.next().map(|first| first.with_others(errors.collect())) }
    }

    /// Why the input could not be read to its end, or else the first value that is out of bounds. Its
    /// [`others`](Error::others) are the rest of those.
    #[must_use]
    pub fn error(&self) -> Option<&Error> {
        self.error.as_ref()
    }

    /// The pieces of the input, in order. Each byte that was read is in exactly one. A bit field has the bytes that
    /// it is the first to reach into, so its range may be empty.
    ///
    /// The pieces of a target come where its pointer or its `at` field does. Bytes that several offsets lead to are in
    /// a piece for each, and bytes that none leads to are in no piece.
    pub fn leaves(&self) -> impl Iterator<Item = Leaf<'_>> {
        self.rows.iter().filter(|row| row.is_leaf()).map(|row| Leaf { dump: self, row })
    }
}

/// A run of bytes with one meaning.
#[derive(Clone, Copy)]
pub struct Leaf<'a> {
    pub(super) dump: &'a Dump<'a>,
    pub(super) row: &'a Row,
}

impl<'a> Leaf<'a> {
    /// Where it lies in the input.
    #[must_use]
    pub fn range(&self) -> Range<usize> {
        self.row.range.clone()
    }

    /// What it is for.
    #[must_use]
    pub fn role(&self) -> Role {
        self.row.role
    }

    /// The way to the field that it belongs to, such as `CameraSpline.splines[0].name`.
    #[must_use]
    pub fn path(&self) -> String {
        let outwards = core::iter::successors(Some(self.row), |row| self.dump.rows.get(row.parent()?));
        let mut path = String::new();
        for (height, row) in outwards.collect::<Vec<_>>().into_iter().enumerate().rev() {
            // Writing to a `String` cannot fail.
            match &row.label {
                Label::Field(name) if path.is_empty() => path.push_str(name),
                Label::Field(name) => _ = write!(path, ".{}", Key(name)),
                Label::Item(index) => _ = write!(path, "[{index}]"),
                Label::Payload | Label::Note(_) => {}
            }
            if let (Role::Tag, Some(variant), 1..) = (row.role, &row.meaning, height) {
                _ = write!(path, ".{variant}");
            }
        }
        path
    }

    /// The field's wire form in a few words, such as `varuint32` or `Easing as string`.
    #[must_use]
    pub fn wire_type(&self) -> String {
        self.row.wire_type(self.dump.config.version())
    }

    /// The value as it is on the wire: for a tag or flags, the number or the string.
    #[must_use]
    pub fn value(&self) -> &'a Value {
        &self.row.value
    }

    /// The variant that a tag chooses, the names of the flags that are set, or a checksum in hex.
    #[must_use]
    pub fn meaning(&self) -> Option<&'a str> {
        self.row.meaning.as_deref().map(AsRef::as_ref)
    }
}

impl fmt::Debug for Leaf<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} {} = {} ({:?})", self.range(), self.path(), self.value(), self.role())
    }
}
