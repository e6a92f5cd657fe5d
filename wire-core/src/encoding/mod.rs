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

mod addresses;
pub(crate) mod args;
mod arrays;
pub(crate) mod bits;
mod collections;
pub(crate) mod context;
pub(crate) mod convert;
pub(crate) mod int;
pub(crate) mod items;
pub(crate) mod length;
mod lists;
mod macros;
pub(crate) mod narrow;
pub(crate) mod nullable;
mod number;
pub(crate) mod oneof;
pub(crate) mod order;
pub(crate) mod padding;
mod plain;
mod pointers;
pub(crate) mod prefix;
pub(crate) mod range;
pub(crate) mod terminated;
mod text;
mod tuples;
pub(crate) mod verbatim;
pub(crate) mod wrappers;

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::marker::PhantomData;

pub use int::{As, Int};
pub use length::{Auto, Length, Max, Rest};
pub use narrow::{I24, U24};
pub use number::{Be, Le, VarInt, VarUint, VarUintSigned};
pub use oneof::{Name, OneOf};
pub use plain::Plain;
pub use prefix::LengthWith;
pub use tuples::Pair;
pub use wrappers::{Framed, Optional, Present, Repeat};

pub(crate) use args::Args;
pub(crate) use int::Integer;

use self::order::BigOf;
use self::verbatim::Verbatim;
use crate::read::in_place::{self, Asker, Filled};
use crate::schema::Schema;
use crate::write::End;
use crate::{Reader, Result, Writer};

/// An encoding that can write a `T`.
#[diagnostic::on_unimplemented(message = "the encoding `{Self}` cannot write a `{T}`")]
pub trait EncodeAs<T: ?Sized> {
    /// Appends the value's bytes.
    ///
    /// # Errors
    ///
    /// If the value doesn't fit the encoding.
    fn encode(value: &T, writer: &mut Writer<'_>) -> Result<()>;

    /// Writes a field or an item: see [`Encode::__encode_part`](crate::Encode::__encode_part) and [`Args`].
    #[doc(hidden)]
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __encode_part(value: &T, args: Args, writer: &mut Writer<'_>, _: &mut End) -> Result<()> {
        match args.count() {
            None => Self::encode(value, writer),
            Some(count) => args::lend_to_writer(count, writer, |writer| Self::encode(value, writer)),
        }
    }

    /// See [`Encode::__encode_items`](crate::Encode::__encode_items).
    #[doc(hidden)]
    #[inline]
    fn __encode_items(values: &[T], args: Args, writer: &mut Writer<'_>, end: &mut End) -> Result<()>
    where
        T: Sized,
    {
        items::encode_each::<Self, T>(values, args, writer, end)
    }

    /// See [`Encode::__is_never_empty`](crate::Encode::__is_never_empty).
    #[doc(hidden)]
    #[inline]
    #[must_use]
    fn __is_never_empty() -> bool
    where
        T: Sized,
    {
        false
    }

    /// See [`Encode::__verbatim`](crate::Encode::__verbatim).
    #[doc(hidden)]
    #[inline]
    #[must_use]
    fn __verbatim() -> Option<Verbatim<T>>
    where
        T: Sized,
    {
        None
    }

    /// This and the next are the twins for [`Big`](order::Big).
    #[doc(hidden)]
    #[inline]
    fn __encode_big(value: &T, writer: &mut Writer<'_>, end: &mut End) -> Result<()> {
        Self::__encode_part(value, Args::NONE, writer, end)
    }

    #[doc(hidden)]
    #[inline]
    fn __encode_big_items(values: &[T], writer: &mut Writer<'_>, end: &mut End) -> Result<()>
    where
        T: Sized,
    {
        items::encode_each::<BigOf<Self>, T>(values, Args::NONE, writer, end)
    }
}

/// An encoding that can read a `T`.
#[diagnostic::on_unimplemented(message = "the encoding `{Self}` cannot read a `{T}`")]
pub trait DecodeAs<'de, T> {
    /// The fewest bytes that a value can take; see [`Decode::MIN_SIZE`](crate::Decode::MIN_SIZE).
    const MIN_SIZE: usize = 0;

    /// See [`Decode::__IS_FIXED`](crate::Decode::__IS_FIXED).
    #[doc(hidden)]
    const __IS_FIXED: bool = false;

    /// The most bytes that a value can take, where a `max` says so. A frame that is larger is refused unseen.
    #[doc(hidden)]
    const __MAX_SIZE: usize = usize::MAX;

    /// Reads one value.
    ///
    /// # Errors
    ///
    /// If the input is malformed or exceeds a limit.
    fn decode(reader: &mut Reader<'de>) -> Result<T>;

    /// Any value that is cheap to make and owns nothing; see [`Decode::placeholder`](crate::Decode::placeholder).
    #[inline]
    #[must_use]
    fn placeholder() -> Option<T> {
        None
    }

    /// Reads a field, with what it takes from the fields before it.
    #[doc(hidden)]
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __decode_part(args: Args, reader: &mut Reader<'de>) -> Result<T> {
        match args.count() {
            None => Self::decode(reader),
            Some(count) => args::lend_to_reader(count, reader, Self::decode),
        }
    }

    /// See [`Decode::__placeholder`](crate::Decode::__placeholder).
    #[doc(hidden)]
    #[inline]
    #[must_use]
    fn __placeholder(_: Asker) -> Option<T> {
        Self::placeholder()
    }

    /// See [`Decode::__fill`](crate::Decode::__fill).
    #[doc(hidden)]
    #[inline]
    fn __fill(slot: &mut T, args: Args, input: &'de [u8], reader: &mut Reader<'de>) -> Filled<'de> {
        in_place::exactly(slot, input, reader, |reader| Self::__decode_part(args, reader))
    }

    /// See [`Decode::__verbatim`](crate::Decode::__verbatim).
    #[doc(hidden)]
    #[inline]
    #[must_use]
    fn __verbatim() -> Option<Verbatim<T>> {
        None
    }

    /// See [`Decode::__fill_items`](crate::Decode::__fill_items).
    #[doc(hidden)]
    #[inline]
    fn __fill_items(
        slot: &mut Vec<T>,
        count: usize,
        args: Args,
        input: &'de [u8],
        reader: &mut Reader<'de>,
    ) -> Filled<'de> {
        in_place::items::<Self, T>(slot, count, args, input, reader)
    }

    /// See [`Decode::__decode_items`](crate::Decode::__decode_items).
    #[doc(hidden)]
    #[inline]
    fn __decode_items(count: usize, args: Args, reader: &mut Reader<'de>) -> Result<Vec<T>> {
        items::decode_each::<Self, T>(count, args, reader)
    }

    /// See [`Decode::__decode_boxed`](crate::Decode::__decode_boxed).
    #[doc(hidden)]
    #[inline]
    fn __decode_boxed(reader: &mut Reader<'de>) -> Result<Box<T>> {
        reader.nested_for::<T, _>(|reader| Self::decode(reader).map(Box::new))
    }

    /// This and the rest are the twins for [`Big`](order::Big).
    #[doc(hidden)]
    #[inline]
    fn __decode_big(reader: &mut Reader<'de>) -> Result<T> {
        Self::decode(reader)
    }

    #[doc(hidden)]
    #[inline]
    fn __fill_big(slot: &mut T, input: &'de [u8], reader: &mut Reader<'de>) -> Filled<'de> {
        Self::__fill(slot, Args::NONE, input, reader)
    }

    #[doc(hidden)]
    #[inline]
    fn __fill_big_items(
        slot: &mut Vec<T>,
        count: usize,
        input: &'de [u8],
        reader: &mut Reader<'de>,
    ) -> Filled<'de> {
        in_place::items::<BigOf<Self>, T>(slot, count, Args::NONE, input, reader)
    }

    #[doc(hidden)]
    #[inline]
    fn __decode_big_items(count: usize, reader: &mut Reader<'de>) -> Result<Vec<T>> {
        items::decode_each::<BigOf<Self>, T>(count, Args::NONE, reader)
    }

    #[doc(hidden)]
    #[inline]
    fn __decode_big_boxed(reader: &mut Reader<'de>) -> Result<Box<T>> {
        reader.nested_for::<T, _>(|reader| Self::__decode_big(reader).map(Box::new))
    }
}

/// An encoding that knows the wire form that it gives a `T`.
#[diagnostic::on_unimplemented(message = "the encoding `{Self}` has no schema for a `{T}`")]
pub trait DescribeAs<T: ?Sized> {
    /// The wire form.
    const SCHEMA: &'static Schema;

    /// The twin for [`Big`](order::Big).
    #[doc(hidden)]
    const __BIG_SCHEMA: &'static Schema = Self::SCHEMA;
}

/// A string, bytes, list, array or map: its [`Length`] `L`, then each item in the encoding `E`.
///
/// The attributes `len`, `max`, `rest`, `count`, `each`, `key` and `value` choose `L` and `E`.
#[derive(Debug)]
pub struct Seq<L = Auto, E = Plain>(PhantomData<(L, E)>);
