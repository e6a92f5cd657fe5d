//! The three traits that `#[derive(Wire)]` implements.

use alloc::vec::Vec;

use crate::encoding::{Plain, items};
use crate::fill::{self, Filled};
use crate::schema::Schema;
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

    /// Lets numbers write a whole slice in one copy.
    #[doc(hidden)]
    #[inline]
    fn __encode_items(values: &[Self], writer: &mut Writer<'_>) -> Result<()>
    where
        Self: Sized,
    {
        items::encode_each::<Plain, Self>(values, writer)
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

    /// Decodes over a placeholder.
    #[doc(hidden)]
    #[inline]
    fn __fill(&mut self, input: &'de [u8], reader: &mut Reader<'de>) -> Filled<'de> {
        fill::exactly(self, input, reader, Self::decode)
    }

    #[doc(hidden)]
    #[inline]
    fn __fill_items(
        slot: &mut Vec<Self>,
        count: usize,
        input: &'de [u8],
        reader: &mut Reader<'de>,
    ) -> Filled<'de> {
        fill::items::<Plain, Self>(slot, count, input, reader)
    }

    /// Lets numbers read a whole list in one copy.
    #[doc(hidden)]
    #[inline]
    fn __decode_items(count: usize, reader: &mut Reader<'de>) -> Result<Vec<Self>> {
        items::decode_each::<Plain, Self>(count, reader)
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
}

/// Shorthand for a type that has all three traits and borrows nothing.
pub trait Wire: Encode + for<'de> Decode<'de> + Describe {}

impl<T: Encode + for<'de> Decode<'de> + Describe> Wire for T {}
