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

mod collections;
pub(crate) mod int;
pub(crate) mod items;
pub(crate) mod length;
mod number;
pub(crate) mod oneof;
mod pointers;
mod text;
mod tuples;
mod wrappers;

use alloc::vec::Vec;
use core::marker::PhantomData;

pub use int::{As, Int};
pub use length::{Auto, Length, Max, Rest};
pub use number::{Be, Le, VarInt, VarUint};
pub use oneof::{Name, OneOf};
pub use tuples::Pair;
pub use wrappers::{Framed, Optional, Present, Repeat};

pub(crate) use int::Integer;

use crate::fill::{self, Filled, in_place};
use crate::schema::Schema;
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

    #[doc(hidden)]
    #[inline]
    fn __encode_items(values: &[T], writer: &mut Writer<'_>) -> Result<()>
    where
        T: Sized,
    {
        items::encode_each::<Self, T>(values, writer)
    }
}

/// An encoding that can read a `T`.
#[diagnostic::on_unimplemented(message = "the encoding `{Self}` cannot read a `{T}`")]
pub trait DecodeAs<'de, T> {
    /// The fewest bytes that a value can take; see [`Decode::MIN_SIZE`].
    const MIN_SIZE: usize = 0;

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

    #[doc(hidden)]
    #[inline]
    fn __fill(slot: &mut T, input: &'de [u8], reader: &mut Reader<'de>) -> Filled<'de> {
        fill::exactly(slot, input, reader, Self::decode)
    }

    #[doc(hidden)]
    #[inline]
    fn __fill_items(
        slot: &mut Vec<T>,
        count: usize,
        input: &'de [u8],
        reader: &mut Reader<'de>,
    ) -> Filled<'de> {
        fill::items::<Self, T>(slot, count, input, reader)
    }

    #[doc(hidden)]
    #[inline]
    fn __decode_items(count: usize, reader: &mut Reader<'de>) -> Result<Vec<T>> {
        items::decode_each::<Self, T>(count, reader)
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

    #[inline]
    fn __encode_items(values: &[T], writer: &mut Writer<'_>) -> Result<()>
    where
        T: Sized,
    {
        T::__encode_items(values, writer)
    }
}

impl<'de, T: Decode<'de>> DecodeAs<'de, T> for Plain {
    const MIN_SIZE: usize = T::MIN_SIZE;

    #[inline]
    fn decode(reader: &mut Reader<'de>) -> Result<T> {
        T::decode(reader)
    }

    #[inline]
    fn __decode_items(count: usize, reader: &mut Reader<'de>) -> Result<Vec<T>> {
        T::__decode_items(count, reader)
    }

    in_place!(T = T::placeholder(), |slot, input, reader| slot.__fill(input, reader));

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

/// Makes `$encoding` a type's own encoding. `$generics` come with a trailing comma.
macro_rules! plain {
    ([$($generics:tt)*] $ty:ty as $encoding:ty) => {
        $crate::encoding::plain!(@write [$($generics)*] $ty as $encoding);

        impl<'de, $($generics)*> $crate::Decode<'de> for $ty
        where
            $encoding: $crate::encoding::DecodeAs<'de, Self>,
        {
            const MIN_SIZE: usize = <$encoding as $crate::encoding::DecodeAs<'de, Self>>::MIN_SIZE;

            #[inline]
            fn decode(reader: &mut $crate::Reader<'de>) -> $crate::Result<Self> {
                <$encoding as $crate::encoding::DecodeAs<'de, Self>>::decode(reader)
            }

            $crate::fill::in_place_as!($encoding);
        }
    };
    (@write [$($generics:tt)*] $ty:ty as $encoding:ty) => {
        impl<$($generics)*> $crate::Encode for $ty
        where
            $encoding: $crate::encoding::EncodeAs<Self>,
        {
            #[inline]
            fn encode(&self, writer: &mut $crate::Writer<'_>) -> $crate::Result<()> {
                <$encoding as $crate::encoding::EncodeAs<Self>>::encode(self, writer)
            }
        }

        impl<$($generics)*> $crate::Describe for $ty
        where
            $encoding: $crate::encoding::DescribeAs<Self>,
        {
            const SCHEMA: &'static $crate::schema::Schema =
                <$encoding as $crate::encoding::DescribeAs<Self>>::SCHEMA;
        }
    };
}
pub(crate) use plain;
