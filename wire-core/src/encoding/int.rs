//! The integer forms that tags, lengths and `as` choose from.

use core::marker::PhantomData;

use super::macros::{decode, describe, encode, fill, placeholder, sizes};
use super::number::to_bool;
use super::order::in_order;
use super::sizes::Sizes;
use super::varint::Excess;
use super::{DecodeAs, EncodeAs, Le, Little, Order, in_place};
use crate::schema::{Number, NumberForm, Schema, Short};
use crate::{Error, ErrorKind, Reader, Result, Writer};

pub(crate) use sealed::{IntCodec, IntEncoding, Integer};

/// `as = INT`: an integer of any type or a bool, written as a `W` in the encoding `E`. A value that doesn't fit,
/// either way, is an error.
///
/// It is also how a tag or a length names its form: `u16be` is `As<u16, Be>`, and `varuint` is
/// `As<u32, VarUint>`.
#[derive(Debug)]
pub struct As<W, E = Le>(PhantomData<(W, E)>);

/// The form of a tag or a length prefix: any [`As`], or a [`LengthWith`](super::LengthWith). It cannot
/// be implemented elsewhere.
pub trait Int: IntCodec {}

impl<W: Integer, E: IntEncoding<W>> Int for As<W, E> {}

impl Number {
    /// The form of an encoding, as in `Number::of::<As<u16, Be>>()`.
    #[must_use]
    pub const fn of<I: Int>() -> Self {
        number::<I, Little>()
    }
}

/// The form of `I` in the order `O`.
#[must_use]
pub const fn number<I: Int, O: Order>() -> Number {
    in_order::<O>(I::NUMBER)
}

mod sealed {
    use super::{Excess, Number, NumberForm, Order, Reader, Result, Short, Writer, out_of_range};

    /// An integer, all of whose values fit an `i128`.
    pub trait Integer: Copy + TryFrom<i128> {
        const NAME: &'static str;
        const WIDTH: u32;
        const SIGNED: bool;

        fn to_i128(self) -> i128;
    }

    /// An encoding of the number `W`.
    pub trait IntEncoding<W> {
        /// `None` if it takes the order of the type around it.
        const FORM: Option<NumberForm>;
        /// How many bytes it takes, unless that depends on the value.
        const BYTES: Option<usize>;

        /// Splits a canonical value off the input.
        fn take<O: Order>(input: &[u8]) -> Option<(W, &[u8])>;
        fn read<O: Order>(excess: Excess, reader: &mut Reader<'_>) -> Result<W>;
        fn write<O: Order>(value: W, writer: &mut Writer<'_>);
    }

    pub trait IntCodec {
        /// The form, before it is given the order of the type around it.
        const NUMBER: Number;
        const MIN_BYTES: usize;

        fn take_int<'de, O: Order>(input: &'de [u8], reader: &mut Reader<'de>) -> Option<(i128, &'de [u8])>;
        fn read_int<O: Order>(excess: Excess, reader: &mut Reader<'_>) -> Result<i128>;
        fn write_int<O: Order>(value: i128, writer: &mut Writer<'_>) -> Result<()>;
        /// What `write_len` would write, for a size that is known only after its value.
        fn int_bytes<O: Order>(len: i128, writer: &Writer<'_>) -> Result<Short>;

        #[inline]
        fn take_len<'de, O: Order>(input: &'de [u8], reader: &mut Reader<'de>) -> Option<(usize, &'de [u8])> {
            let (len, rest) = Self::take_int::<O>(input, reader)?;
            Some((len.try_into().ok()?, rest))
        }

        #[inline]
        fn read_len<O: Order>(reader: &mut Reader<'_>) -> Result<usize> {
            let start = reader.position();
            let len = Self::read_int::<O>(Excess::Refuse, reader)?;
            usize::try_from(len).map_err(|_| out_of_range("the length", len, "usize").at(start))
        }

        #[inline]
        fn write_len<O: Order>(len: usize, writer: &mut Writer<'_>) -> Result<()> {
            Self::write_int::<O>(len.to_i128(), writer)
        }
    }
}

/// The form that the encoding `E` gives a `W` of so many bits.
pub(super) const fn form_of<E: IntEncoding<W>, W>(bits: u32, signed: bool) -> Number {
    match E::FORM {
        Some(form) => Number::new(bits, signed, form),
        None => Number { is_open: true, ..Number::new(bits, signed, NumberForm::LittleEndian) },
    }
}

macro_rules! integers {
    ($($ty:ident)*) => {$(
        impl Integer for $ty {
            const NAME: &'static str = stringify!($ty);
            const WIDTH: u32 = $ty::BITS;
            const SIGNED: bool = $ty::MIN != 0;

            #[inline]
            fn to_i128(self) -> i128 {
                self as i128
            }
        }

        impl<W: Integer, E: IntEncoding<W>> EncodeAs<$ty> for As<W, E> {
            encode!($ty, (), |value, (), writer, _| Self::write_int::<O>(value.to_i128(), writer));
        }

        impl<'de, W: Integer, E: IntEncoding<W>> DecodeAs<'de, $ty> for As<W, E> {
            const MIN_SIZE: usize = Self::MIN_BYTES;
            const __IS_FIXED: bool = E::BYTES.is_some();

            sizes!(Sizes::number(Self::NUMBER, usize::MAX));
            decode!(leaf: $ty, (), |(), reader| {
                let start = reader.position();
                narrow(Self::read_int::<O>(Excess::MayTruncate, reader)?).map_err(|error| error.at(start))
            });
            placeholder!($ty, Some(0));
            fill!($ty, (), |slot, (), input, reader| {
                let (value, rest) = Self::take_int::<O>(input, reader)?;
                in_place::store(slot, Some((value.try_into().ok()?, rest)))
            });
        }

        describe!([W: Integer, E: IntEncoding<W>] As<W, E>, $ty, &Schema::Int(number::<Self, O>()));
    )*};
}
integers!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize);

impl<W: Integer, E: IntEncoding<W>> EncodeAs<bool> for As<W, E> {
    encode!(bool, (), |value, (), writer, _| Self::write_int::<O>((*value).into(), writer));
}

impl<'de, W: Integer, E: IntEncoding<W>> DecodeAs<'de, bool> for As<W, E> {
    const MIN_SIZE: usize = Self::MIN_BYTES;
    const __IS_FIXED: bool = E::BYTES.is_some();

    sizes!(Sizes::number(Self::NUMBER, 1));
    decode!(leaf: bool, (), |(), reader| {
        let start = reader.position();
        to_bool(Self::read_int::<O>(Excess::MayTruncate, reader)?, start, reader)
    });
    placeholder!(bool, Some(false));
    fill!(bool, (), |slot, (), input, reader| in_place::store_bool(slot, Self::take_int::<O>(input, reader)));
}

describe!([W: Integer, E: IntEncoding<W>] As<W, E>, bool, &Schema::BoolAs(number::<Self, O>()));

#[inline]
pub(crate) fn narrow<T: Integer>(value: i128) -> Result<T> {
    T::try_from(value).map_err(|_| out_of_range("the value", value, T::NAME))
}

#[cold]
pub(super) fn out_of_range(what: &str, value: i128, ty: impl core::fmt::Display) -> Error {
    Error::new(ErrorKind::OutOfRange, format_args!("{what} {value} doesn't fit in {ty}"))
}

impl<W: Integer, E: IntEncoding<W>> IntCodec for As<W, E> {
    const NUMBER: Number = form_of::<E, W>(W::WIDTH, W::SIGNED);
    const MIN_BYTES: usize = if let Some(bytes) = E::BYTES { bytes } else { 1 };

    #[inline]
    fn take_int<'de, O: Order>(input: &'de [u8], _: &mut Reader<'de>) -> Option<(i128, &'de [u8])> {
        let (value, rest) = E::take::<O>(input)?;
        Some((value.to_i128(), rest))
    }

    #[inline]
    fn read_int<O: Order>(excess: Excess, reader: &mut Reader<'_>) -> Result<i128> {
        Ok(E::read::<O>(excess, reader)?.to_i128())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write_int<O: Order>(value: i128, writer: &mut Writer<'_>) -> Result<()> {
        E::write::<O>(narrow(value)?, writer);
        Ok(())
    }

    #[inline]
    fn int_bytes<O: Order>(len: i128, _: &Writer<'_>) -> Result<Short> {
        // The bytes come from the form, so this is where `Unclear` is refused for a size.
        E::take::<O>(&[]);
        const { number::<Self, O>() }.bytes_of(len).ok_or_else(|| out_of_range("the length", len, W::NAME))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write_len<O: Order>(len: usize, writer: &mut Writer<'_>) -> Result<()> {
        let Ok(len) = W::try_from(len.to_i128()) else {
            return Err(out_of_range("the length", len.to_i128(), W::NAME));
        };
        E::write::<O>(len, writer);
        Ok(())
    }
}
