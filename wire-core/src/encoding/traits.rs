//! The three traits that `#[derive(Wire)]` implements.
//!
//! Their hidden items have defaults, so a hand-written impl needs none of them. Each takes the byte order of the type
//! around the value as its parameter `O`.

use alloc::boxed::Box;

use super::bulk::{self, Begun};
use super::cells::Cells;
use super::describe::{Described, OfType};
use super::in_place::{self, Filled};
use super::order::Order;
use super::plain::Plain;
use super::sizes::Sizes;
use crate::schema::Schema;
use crate::write::Findings;
use crate::{Reader, Result, Writer};

/// A type that can be written.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be encoded",
    note = "a type with a `context` is written by a field with `pass(..)`, or by `to_vec_with`",
    note = "any other type needs `#[derive(Wire)]`; an `Option` can only be a field, with `#[wire(optional)]`"
)]
pub trait Encode {
    /// Whether this codec only puts bytes around values that are decoded by themselves, as a header goes before a body.
    /// Where it is the outermost value, the offsets in each of those then count from that one's own start.
    const IS_ENVELOPE: bool = false;

    /// Appends the value's bytes.
    ///
    /// # Errors
    ///
    /// If the value doesn't fit its wire form, or the writer's version lacks it.
    fn encode(&self, writer: &mut Writer<'_>) -> Result<()>;

    /// Writes the value as part of a larger one. Nothing tells whether a hand-written codec reads back what it was
    /// given, so by default the value counts as changed.
    #[doc(hidden)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __encode<O: Order>(&self, writer: &mut Writer<'_>, found: Findings<'_>) -> Result<()> {
        found.note_possible_change();
        self.encode(writer)
    }

    /// Proof that a list of these values can be written in one copy.
    #[doc(hidden)]
    #[inline]
    #[must_use]
    fn __cells<O: Order>() -> Option<Cells<Self>>
    where
        Self: Sized,
    {
        None
    }

    /// Writes as many of a list's first items as it can in bulk, and returns their number.
    #[doc(hidden)]
    #[inline]
    fn __write_bulk(_: &[Self], _: &mut Writer<'_>) -> usize
    where
        Self: Sized,
    {
        0
    }
}

/// A type that can be read, and that may borrow from the input for `'de`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be decoded",
    note = "a type with a `context` is read by a field with `pass(..)`, or by `from_slice_with`",
    note = "any other type needs `#[derive(Wire)]`; an `Option` can only be a field, with `#[wire(optional)]`"
)]
pub trait Decode<'de>: Sized {
    /// The fewest bytes that a value can take. Lists use it to reserve no more than the input can fill, so
    /// too low a figure only costs speed.
    const MIN_SIZE: usize = 0;

    /// Whether every value takes exactly `MIN_SIZE` bytes, so that the bytes left tell how many there are.
    #[doc(hidden)]
    const __IS_FIXED: bool = false;

    /// Whether the type has no placeholder, and the in-place decoder puts it together from its parts.
    #[doc(hidden)]
    const __IS_ASSEMBLED: bool = false;

    /// Whether `decode` itself sees to where offsets count from, as a derived one does.
    #[doc(hidden)]
    const __OPENS_SCOPE: bool = false;

    /// The fewest and the most bits that a value is written in. The compiler works it out only if a program asks, so
    /// unlike `MIN_SIZE` it may rest on that of a type which contains itself.
    #[doc(hidden)]
    const __BITS: Sizes = Sizes::of(Self::MIN_SIZE, Self::__IS_FIXED);

    /// Reads one value.
    ///
    /// # Errors
    ///
    /// If the input is malformed or exceeds a limit.
    fn decode(reader: &mut Reader<'de>) -> Result<Self>;

    /// Any value that is cheap to make and owns nothing, since the decoder may overwrite it without dropping it. It need
    /// not be one that `validate` accepts.
    ///
    /// It is optional, and only about speed: a derived struct is decoded two or three times as fast if each of its
    /// fields with a hand-written codec has one.
    #[inline]
    #[must_use]
    fn placeholder() -> Option<Self> {
        None
    }

    /// The exact decoder, which builds errors and records traces.
    #[doc(hidden)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __decode<O: Order>(reader: &mut Reader<'de>) -> Result<Self> {
        Self::decode(reader)
    }

    /// The in-place decoder, which overwrites a placeholder.
    #[doc(hidden)]
    #[inline]
    fn __fill<O: Order>(&mut self, input: &'de [u8], reader: &mut Reader<'de>) -> Filled<'de> {
        in_place::exactly(self, input, reader, Self::__decode::<O>)
    }

    /// Reads a value into a box that is already charged for. Arrays do that without passing through the stack.
    #[doc(hidden)]
    #[inline]
    fn __decode_boxed<O: Order>(reader: &mut Reader<'de>) -> Result<Box<Self>> {
        in_place::boxed::<Plain, Self, (), O>((), reader)
    }

    /// Proof that a list of these values can be read in one copy.
    #[doc(hidden)]
    #[inline]
    #[must_use]
    fn __cells<O: Order>() -> Option<Cells<Self>> {
        None
    }

    /// Begins a list of `count` items, with as many of them as it can read in bulk.
    #[doc(hidden)]
    #[inline]
    #[must_use]
    fn __take_bulk(count: usize, input: &'de [u8]) -> Begun<'de, Self> {
        bulk::begin(count, input)
    }
}

/// A type whose wire form is known as a constant.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no schema",
    note = "add `#[derive(Wire)]` to the type, or implement `Describe` for it"
)]
pub trait Describe {
    /// The wire form, at every version.
    const SCHEMA: &'static Schema;

    /// The wire form inside a type of the order `O`.
    #[doc(hidden)]
    #[must_use]
    fn __schema<O: Order>() -> impl Described {
        OfType::<Self>::NEW
    }
}

/// Shorthand for a type that has all three traits and borrows nothing.
pub trait Wire: Encode + for<'de> Decode<'de> + Describe {}

impl<T: Encode + for<'de> Decode<'de> + Describe> Wire for T {}
