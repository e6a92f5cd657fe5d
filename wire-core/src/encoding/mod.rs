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
pub(crate) mod bits;
pub(crate) mod bulk;
pub(crate) mod calls;
pub(crate) mod cells;
mod collections;
pub(crate) mod context;
pub(crate) mod convert;
pub(crate) mod describe;
pub(crate) mod functions;
pub(crate) mod in_place;
pub(crate) mod int;
pub(crate) mod items;
pub(crate) mod lazy;
pub(crate) mod length;
mod lists;
pub(crate) mod macros;
pub(crate) mod narrow;
pub(crate) mod nested_bits;
pub(crate) mod nullable;
pub(crate) mod number;
pub(crate) mod oneof;
pub(crate) mod order;
pub(crate) mod padding;
pub(crate) mod plain;
mod pointers;
pub(crate) mod prefix;
pub(crate) mod range;
mod resume;
pub(crate) mod sizes;
pub(crate) mod spelled;
pub(crate) mod targets;
pub(crate) mod terminated;
pub(crate) mod terminator;
mod text;
pub(crate) mod traits;
mod tuples;
pub(crate) mod turns;
pub(crate) mod until;
mod varint;
pub(crate) mod wrappers;

use alloc::boxed::Box;
use core::marker::PhantomData;

pub use context::{DecodeAsWith, EncodeAsWith};
pub use int::{As, Int};
pub use length::{Auto, Length, Max, Rest};
pub use narrow::{I24, I40, I48, I56, U24, U40, U48, U56};
pub use number::{Be, Le, VarInt, VarUint, VarUintSigned};
pub use plain::Plain;
pub use prefix::LengthWith;
pub use tuples::Pair;
pub use wrappers::{Optional, Repeat, SizedBy};

pub(crate) use args::Args;
pub(crate) use int::Integer;
pub(crate) use order::{Little, Order};

use self::bulk::Begun;
use self::cells::Cells;
use self::describe::{Described, OfEncoding};
use self::in_place::Filled;
use self::sizes::Sizes;
use crate::schema::Schema;
use crate::write::Findings;
use crate::{Reader, Result, Writer};

// The hidden items of these three traits are those of `Encode`, `Decode` and `Describe`, which explain them.

/// An encoding that can write a `T`.
///
/// `A` is what a built-in encoding takes from earlier fields, such as a `count`. Leave it out: an encoding of your own
/// takes such values through [`EncodeAsWith`].
#[diagnostic::on_unimplemented(message = "the encoding `{Self}` cannot write a `{T}`")]
pub trait EncodeAs<T: ?Sized, A = ()> {
    /// Appends the value's bytes.
    ///
    /// # Errors
    ///
    /// If the value doesn't fit the encoding.
    fn encode(value: &T, writer: &mut Writer<'_>) -> Result<()>;

    #[doc(hidden)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __encode<O: Order>(value: &T, _: A, writer: &mut Writer<'_>, found: Findings<'_>) -> Result<()> {
        found.note_possible_change();
        Self::encode(value, writer)
    }

    #[doc(hidden)]
    #[inline]
    #[must_use]
    fn __cells<O: Order>() -> Option<Cells<T>>
    where
        T: Sized,
    {
        None
    }

    #[doc(hidden)]
    #[inline]
    fn __write_bulk(_: &[T], _: &mut Writer<'_>) -> usize
    where
        T: Sized,
    {
        0
    }
}

/// An encoding that can read a `T`. Leave out `A`, as for [`EncodeAs`].
#[diagnostic::on_unimplemented(message = "the encoding `{Self}` cannot read a `{T}`")]
pub trait DecodeAs<'de, T, A = ()> {
    /// The fewest bytes that a value can take; see [`Decode::MIN_SIZE`](crate::Decode::MIN_SIZE).
    const MIN_SIZE: usize = 0;

    #[doc(hidden)]
    const __IS_FIXED: bool = false;

    #[doc(hidden)]
    const __IS_ASSEMBLED: bool = false;

    #[doc(hidden)]
    const __BITS: Sizes = Sizes::of(Self::MIN_SIZE, Self::__IS_FIXED);

    /// The most bytes that a value can take, where a `max` says so. A stream doesn't wait for a larger frame.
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

    #[doc(hidden)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __decode<O: Order>(_: A, reader: &mut Reader<'de>) -> Result<T> {
        Self::decode(reader)
    }

    #[doc(hidden)]
    #[inline]
    fn __fill<O: Order>(slot: &mut T, args: A, input: &'de [u8], reader: &mut Reader<'de>) -> Filled<'de> {
        in_place::exactly(slot, input, reader, |reader| Self::__decode::<O>(args, reader))
    }

    #[doc(hidden)]
    #[inline]
    fn __decode_boxed<O: Order>(args: A, reader: &mut Reader<'de>) -> Result<Box<T>> {
        in_place::boxed::<Self, T, A, O>(args, reader)
    }

    #[doc(hidden)]
    #[inline]
    #[must_use]
    fn __cells<O: Order>() -> Option<Cells<T>> {
        None
    }

    #[doc(hidden)]
    #[inline]
    #[must_use]
    fn __take_bulk(count: usize, input: &'de [u8]) -> Begun<'de, T> {
        bulk::begin(count, input)
    }
}

/// An encoding that knows the wire form that it gives a `T`.
#[diagnostic::on_unimplemented(message = "the encoding `{Self}` has no schema for a `{T}`")]
pub trait DescribeAs<T: ?Sized> {
    /// The wire form.
    const SCHEMA: &'static Schema;

    #[doc(hidden)]
    #[must_use]
    fn __schema<O: Order>() -> impl Described {
        OfEncoding::<Self, T>::NEW
    }
}

/// A string, bytes, list, array or map: its [`Length`] `L`, then each item in the encoding `E`.
///
/// The attributes `len`, `max`, `rest`, `count`, `each`, `key` and `value` choose `L` and `E`.
#[derive(Debug)]
pub struct Seq<L = Auto, E = Plain>(PhantomData<(L, E)>);
