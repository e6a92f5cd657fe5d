//! The three traits that `#[derive(Wire)]` implements.

use alloc::boxed::Box;
use alloc::vec::Vec;

use crate::encoding::order::Big;
use crate::encoding::verbatim::Verbatim;
use crate::encoding::{Args, Plain, items};
use crate::read::in_place::{self, Asker, Filled};
use crate::schema::Schema;
use crate::write::End;
use crate::{Reader, Result, Writer};

/// A type that can be written.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be encoded",
    note = "add `#[derive(Wire)]` to the type; an `Option` can only be a field, with `#[wire(optional)]`"
)]
pub trait Encode {
    /// Appends the value's bytes.
    ///
    /// # Errors
    ///
    /// If the value doesn't fit its wire form, or the writer's version lacks it.
    fn encode(&self, writer: &mut Writer<'_>) -> Result<()>;

    /// Writes the value as part of a larger one, whose [`End`] is checked once all of it is written.
    #[doc(hidden)]
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __encode_part(&self, writer: &mut Writer<'_>, _: &mut End) -> Result<()> {
        self.encode(writer)
    }

    /// Writes a list's items. Numbers do that in one copy.
    #[doc(hidden)]
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __encode_items(values: &[Self], writer: &mut Writer<'_>, end: &mut End) -> Result<()>
    where
        Self: Sized,
    {
        items::encode_each::<Plain, Self>(values, Args::NONE, writer, end)
    }

    /// Whether every value is known to have bytes, so that a `rest` list need not look at its last.
    #[doc(hidden)]
    #[inline]
    #[must_use]
    fn __is_never_empty() -> bool
    where
        Self: Sized,
    {
        false
    }

    /// Proof that a value is written as it lies in memory.
    #[doc(hidden)]
    #[inline]
    #[must_use]
    fn __verbatim() -> Option<Verbatim<Self>>
    where
        Self: Sized,
    {
        None
    }

    /// The twin of `__encode_part` for [`Big`].
    #[doc(hidden)]
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __encode_big(&self, writer: &mut Writer<'_>, end: &mut End) -> Result<()> {
        self.__encode_part(writer, end)
    }

    /// The twin of `__encode_items` for [`Big`].
    #[doc(hidden)]
    #[inline]
    fn __encode_big_items(values: &[Self], writer: &mut Writer<'_>, end: &mut End) -> Result<()>
    where
        Self: Sized,
    {
        items::encode_each::<Big, Self>(values, Args::NONE, writer, end)
    }
}

/// A type that can be read, and that may borrow from the input for `'de`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be decoded",
    note = "add `#[derive(Wire)]` to the type; an `Option` can only be a field, with `#[wire(optional)]`"
)]
pub trait Decode<'de>: Sized {
    /// The fewest bytes that a value can take. Lists use it to reserve no more than the input can fill, so
    /// too low a figure only costs speed.
    const MIN_SIZE: usize = 0;

    /// Whether every value takes exactly `MIN_SIZE` bytes, so that the bytes left tell how many there are.
    #[doc(hidden)]
    const __IS_FIXED: bool = false;

    /// Reads one value.
    ///
    /// # Errors
    ///
    /// If the input is malformed or exceeds a limit.
    fn decode(reader: &mut Reader<'de>) -> Result<Self>;

    /// Any value that is cheap to make and owns nothing, since it may be overwritten without being dropped.
    ///
    /// It is optional, and only about speed: a derived struct is decoded in place, two or three times as fast,
    /// if each of its fields has one.
    #[inline]
    #[must_use]
    fn placeholder() -> Option<Self> {
        None
    }

    /// The placeholder, where it depends on who asks.
    #[doc(hidden)]
    #[inline]
    #[must_use]
    fn __placeholder(_: Asker) -> Option<Self> {
        Self::placeholder()
    }

    /// Decodes in place, over a placeholder.
    #[doc(hidden)]
    #[inline]
    fn __fill(&mut self, input: &'de [u8], reader: &mut Reader<'de>) -> Filled<'de> {
        in_place::exactly(self, input, reader, Self::decode)
    }

    /// Proof that a value is read as it will lie in memory, outside strict mode.
    #[doc(hidden)]
    #[inline]
    #[must_use]
    fn __verbatim() -> Option<Verbatim<Self>> {
        None
    }

    /// Decodes a list's items in place, into an empty vector. Numbers do that in one copy.
    #[doc(hidden)]
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __fill_items(
        slot: &mut Vec<Self>,
        count: usize,
        input: &'de [u8],
        reader: &mut Reader<'de>,
    ) -> Filled<'de> {
        in_place::items::<Plain, Self>(slot, count, Args::NONE, input, reader)
    }

    /// Reads a list's items. Numbers do that in one copy.
    #[doc(hidden)]
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __decode_items(count: usize, reader: &mut Reader<'de>) -> Result<Vec<Self>> {
        items::decode_each::<Plain, Self>(count, Args::NONE, reader)
    }

    /// Reads a value into a box that is already charged for. Arrays do that without passing through the stack.
    #[doc(hidden)]
    #[inline]
    fn __decode_boxed(reader: &mut Reader<'de>) -> Result<Box<Self>> {
        reader.nested_for::<Self, _>(|reader| Self::decode(reader).map(Box::new))
    }

    /// The twin of `decode` for [`Big`], as the four after it are of the hidden methods.
    #[doc(hidden)]
    #[inline]
    fn __decode_big(reader: &mut Reader<'de>) -> Result<Self> {
        Self::decode(reader)
    }

    #[doc(hidden)]
    #[inline]
    fn __fill_big(&mut self, input: &'de [u8], reader: &mut Reader<'de>) -> Filled<'de> {
        self.__fill(input, reader)
    }

    #[doc(hidden)]
    #[inline]
    fn __fill_big_items(
        slot: &mut Vec<Self>,
        count: usize,
        input: &'de [u8],
        reader: &mut Reader<'de>,
    ) -> Filled<'de> {
        in_place::items::<Big, Self>(slot, count, Args::NONE, input, reader)
    }

    #[doc(hidden)]
    #[inline]
    fn __decode_big_items(count: usize, reader: &mut Reader<'de>) -> Result<Vec<Self>> {
        items::decode_each::<Big, Self>(count, Args::NONE, reader)
    }

    #[doc(hidden)]
    #[inline]
    fn __decode_big_boxed(reader: &mut Reader<'de>) -> Result<Box<Self>> {
        reader.nested_for::<Self, _>(|reader| Self::__decode_big(reader).map(Box::new))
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

    /// The wire form under [`Big`].
    #[doc(hidden)]
    const __BIG_SCHEMA: &'static Schema = Self::SCHEMA;
}

/// Shorthand for a type that has all three traits and borrows nothing.
pub trait Wire: Encode + for<'de> Decode<'de> + Describe {}

impl<T: Encode + for<'de> Decode<'de> + Describe> Wire for T {}
