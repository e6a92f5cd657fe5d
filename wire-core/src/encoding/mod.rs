//! Encodings: types that say how a value of another type is written.
//!
//! The derive turns a field's attributes into one of these. `#[wire(optional, varuint)]` is
//! `Optional<VarUint>`, and `#[wire(with = Degrees)]` is your own `Degrees`:
//!
//! ```
//! use wire_core::encoding::{DecodeAs, DescribeAs, EncodeAs};
//! use wire_core::schema::Schema;
//! use wire_core::{Describe, Reader, Result, Wire, Writer};
//!
//! /// An angle in one byte.
//! struct Degrees;
//!
//! impl EncodeAs<f32> for Degrees {
//!     fn encode(value: &f32, writer: &mut Writer<'_>) -> Result<()> {
//!         writer.write(&((value.rem_euclid(360.0) / 360.0 * 256.0) as u8))
//!     }
//! }
//!
//! impl DecodeAs<'_, f32> for Degrees {
//!     fn decode(reader: &mut Reader<'_>) -> Result<f32> {
//!         Ok(f32::from(reader.read::<u8>()?) * 360.0 / 256.0)
//!     }
//! }
//!
//! impl DescribeAs<f32> for Degrees {
//!     const SCHEMA: &'static Schema = u8::SCHEMA;
//! }
//!
//! #[derive(Wire)]
//! struct Turns {
//!     #[wire(each(with = Degrees))]
//!     yaws: Vec<f32>,
//! }
//!
//! assert_eq!(wire_core::to_vec(&Turns { yaws: vec![90.0, 180.0] })?, [2, 64, 128]);
//! # Ok::<(), wire_core::Error>(())
//! ```

pub(crate) mod args;
mod arrays;
mod collections;
pub(crate) mod int;
pub(crate) mod items;
pub(crate) mod length;
mod lists;
mod macros;
mod number;
pub(crate) mod oneof;
mod pointers;
mod text;
mod tuples;
mod wrappers;

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::marker::PhantomData;

pub use int::{As, Int};
pub use length::{Auto, Length, Max, Rest};
pub use number::{Be, Le, VarInt, VarUint};
pub use oneof::{Name, OneOf};
pub use tuples::Pair;
pub use wrappers::{Framed, Optional, Present, Repeat};

pub(crate) use args::Args;
pub(crate) use int::Integer;

use crate::read::in_place::{self, Asker, Filled, fill, placeholder};
use crate::schema::Schema;
use crate::write::End;
use crate::{Decode, Describe, Encode, Reader, Result, Writer};

/// An encoding that can write a `T`.
#[diagnostic::on_unimplemented(message = "the encoding `{Self}` cannot write a `{T}`")]
pub trait EncodeAs<T: ?Sized> {
    /// Appends the value's bytes.
    ///
    /// # Errors
    ///
    /// If the value doesn't fit the encoding.
    fn encode(value: &T, writer: &mut Writer<'_>) -> Result<()>;

    /// Writes a field or an item: see [`Encode::__encode_part`] and [`Args`].
    #[doc(hidden)]
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __encode_part(value: &T, args: Args, writer: &mut Writer<'_>, _: &mut End) -> Result<()> {
        match args {
            Args::NONE => Self::encode(value, writer),
            _ => args.lend_to_writer(writer, |writer| Self::encode(value, writer)),
        }
    }

    /// See [`Encode::__encode_items`].
    #[doc(hidden)]
    #[inline]
    fn __encode_items(values: &[T], writer: &mut Writer<'_>, end: &mut End) -> Result<()>
    where
        T: Sized,
    {
        items::encode_each::<Self, T>(values, writer, end)
    }
}

/// An encoding that can read a `T`.
#[diagnostic::on_unimplemented(message = "the encoding `{Self}` cannot read a `{T}`")]
pub trait DecodeAs<'de, T> {
    /// The fewest bytes that a value can take; see [`Decode::MIN_SIZE`].
    const MIN_SIZE: usize = 0;

    /// See [`Decode::__IS_FIXED`].
    #[doc(hidden)]
    const __IS_FIXED: bool = false;

    /// Reads one value.
    ///
    /// # Errors
    ///
    /// If the input is malformed or exceeds a limit.
    fn decode(reader: &mut Reader<'de>) -> Result<T>;

    /// Any value that is cheap to make and owns nothing; see [`Decode::placeholder`].
    #[inline]
    #[must_use]
    fn placeholder() -> Option<T> {
        None
    }

    /// Reads a field, with what it takes from the fields before it.
    #[doc(hidden)]
    #[inline]
    fn __decode_part(args: Args, reader: &mut Reader<'de>) -> Result<T> {
        match args {
            Args::NONE => Self::decode(reader),
            _ => args.lend_to_reader(reader, Self::decode),
        }
    }

    /// See [`Decode::__placeholder`].
    #[doc(hidden)]
    #[inline]
    #[must_use]
    fn __placeholder(_: Asker) -> Option<T> {
        Self::placeholder()
    }

    /// See [`Decode::__fill`].
    #[doc(hidden)]
    #[inline]
    fn __fill(slot: &mut T, args: Args, input: &'de [u8], reader: &mut Reader<'de>) -> Filled<'de> {
        in_place::exactly(slot, input, reader, |reader| Self::__decode_part(args, reader))
    }

    /// See [`Decode::__fill_items`].
    #[doc(hidden)]
    #[inline]
    fn __fill_items(
        slot: &mut Vec<T>,
        count: usize,
        input: &'de [u8],
        reader: &mut Reader<'de>,
    ) -> Filled<'de> {
        in_place::items::<Self, T>(slot, count, input, reader)
    }

    /// See [`Decode::__decode_items`].
    #[doc(hidden)]
    #[inline]
    fn __decode_items(count: usize, reader: &mut Reader<'de>) -> Result<Vec<T>> {
        items::decode_each::<Self, T>(count, reader)
    }

    /// See [`Decode::__decode_boxed`].
    #[doc(hidden)]
    #[inline]
    fn __decode_boxed(reader: &mut Reader<'de>) -> Result<Box<T>> {
        reader.nested_for::<T, _>(|reader| Self::decode(reader).map(Box::new))
    }
}

/// An encoding that knows the wire form that it gives a `T`.
#[diagnostic::on_unimplemented(message = "the encoding `{Self}` has no schema for a `{T}`")]
pub trait DescribeAs<T: ?Sized> {
    /// The wire form.
    const SCHEMA: &'static Schema;
}

/// A type's own encoding: that of a field with no attribute.
#[derive(Debug)]
pub enum Plain {}

impl<T: Encode + ?Sized> EncodeAs<T> for Plain {
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn encode(value: &T, writer: &mut Writer<'_>) -> Result<()> {
        value.encode(writer)
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __encode_part(value: &T, _: Args, writer: &mut Writer<'_>, end: &mut End) -> Result<()> {
        value.__encode_part(writer, end)
    }

    #[inline]
    fn __encode_items(values: &[T], writer: &mut Writer<'_>, end: &mut End) -> Result<()>
    where
        T: Sized,
    {
        T::__encode_items(values, writer, end)
    }
}

impl<'de, T: Decode<'de>> DecodeAs<'de, T> for Plain {
    const MIN_SIZE: usize = T::MIN_SIZE;
    const __IS_FIXED: bool = T::__IS_FIXED;

    #[inline]
    fn decode(reader: &mut Reader<'de>) -> Result<T> {
        T::decode(reader)
    }

    #[inline]
    fn __decode_items(count: usize, reader: &mut Reader<'de>) -> Result<Vec<T>> {
        T::__decode_items(count, reader)
    }

    placeholder!(T, |asker| T::__placeholder(asker));
    fill!(T, |slot, _, input, reader| slot.__fill(input, reader));

    #[inline]
    fn __fill_items(
        slot: &mut Vec<T>,
        count: usize,
        input: &'de [u8],
        reader: &mut Reader<'de>,
    ) -> Filled<'de> {
        T::__fill_items(slot, count, input, reader)
    }
}

impl<T: Describe + ?Sized> DescribeAs<T> for Plain {
    const SCHEMA: &'static Schema = T::SCHEMA;
}

/// A string, bytes, list, array or map: its [`Length`] `L`, then each item in the encoding `E`.
///
/// The attributes `len`, `max`, `rest`, `count`, `each`, `key` and `value` choose `L` and `E`.
#[derive(Debug)]
pub struct Seq<L = Auto, E = Plain>(PhantomData<(L, E)>);
