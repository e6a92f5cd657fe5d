//! The integer forms that tags, lengths and `as` choose from.

use core::marker::PhantomData;

use super::{Be, DecodeAs, DescribeAs, EncodeAs, Le};
use crate::read::in_place::{self, fill, placeholder};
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

mod sealed {
    use super::{DecodeAs, EncodeAs, Number, NumberForm, Reader, Result, Short, Writer, out_of_range};

    /// An integer, all of whose values fit an `i128`.
    pub trait Integer: Copy + TryFrom<i128> {
        const NAME: &'static str;
        const WIDTH: u32;
        const SIGNED: bool;

        fn to_i128(self) -> i128;
    }

    /// An encoding of the integer `W`.
    pub trait IntEncoding<W>: EncodeAs<W> + for<'de> DecodeAs<'de, W> {
        const FORM: NumberForm;

        #[inline]
        fn decode_untruncated(reader: &mut Reader<'_>) -> Result<W> {
            Self::decode(reader)
        }

        /// Splits a canonical value off the input.
        fn take(input: &[u8]) -> Option<(W, &[u8])>;
    }

    pub trait IntCodec {
        const NUMBER: Number;
        const MIN_BYTES: usize;

        fn take_int<'de>(input: &'de [u8], reader: &mut Reader<'de>) -> Option<(i128, &'de [u8])>;
        /// Reads it as a length is read: a varint that is too wide is always an error.
        fn read_untruncated(reader: &mut Reader<'_>) -> Result<i128>;
        fn write_int(value: i128, writer: &mut Writer<'_>) -> Result<()>;
        /// What `write_len` would write, for a size that is known only after its value.
        fn int_bytes(len: i128, writer: &Writer<'_>) -> Result<Short>;

        #[inline]
        fn read_int(reader: &mut Reader<'_>) -> Result<i128> {
            Self::read_untruncated(reader)
        }

        #[inline]
        fn take_len<'de>(input: &'de [u8], reader: &mut Reader<'de>) -> Option<(usize, &'de [u8])> {
            let (len, rest) = Self::take_int(input, reader)?;
            Some((len.try_into().ok()?, rest))
        }

        #[inline]
        fn read_len(reader: &mut Reader<'_>) -> Result<usize> {
            let start = reader.position();
            let len = Self::read_untruncated(reader)?;
            usize::try_from(len).map_err(|_| out_of_range("the length", len, "usize").at(start))
        }

        #[inline]
        fn write_len(len: usize, writer: &mut Writer<'_>) -> Result<()> {
            Self::write_int(len.to_i128(), writer)
        }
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
            #[inline]
            fn encode(value: &$ty, writer: &mut Writer<'_>) -> Result<()> {
                Self::write_int(value.to_i128(), writer)
            }
        }

        impl<'de, W: Integer, E: IntEncoding<W>> DecodeAs<'de, $ty> for As<W, E> {
            const MIN_SIZE: usize = Self::MIN_BYTES;
            const __IS_FIXED: bool = <E as DecodeAs<'de, W>>::__IS_FIXED;

            #[inline]
            fn decode(reader: &mut Reader<'de>) -> Result<$ty> {
                let start = reader.position();
                narrow(Self::read_int(reader)?).map_err(|error| error.at(start))
            }

            placeholder!($ty, |_| Some(0));
            fill!($ty, |slot, _, input, reader| {
                let (value, rest) = Self::take_int(input, reader)?;
                in_place::store(slot, Some((value.try_into().ok()?, rest)))
            });
        }

        impl<W: Integer, E: IntEncoding<W>> DescribeAs<$ty> for As<W, E> {
            const SCHEMA: &'static Schema = &Schema::Int(Self::NUMBER);
        }
    )*};
}
integers!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize);

impl<W: Integer, E: IntEncoding<W>> EncodeAs<bool> for As<W, E> {
    #[inline]
    fn encode(value: &bool, writer: &mut Writer<'_>) -> Result<()> {
        Self::write_int((*value).into(), writer)
    }
}

impl<'de, W: Integer, E: IntEncoding<W>> DecodeAs<'de, bool> for As<W, E> {
    const MIN_SIZE: usize = Self::MIN_BYTES;
    const __IS_FIXED: bool = <E as DecodeAs<'de, W>>::__IS_FIXED;

    #[inline]
    fn decode(reader: &mut Reader<'de>) -> Result<bool> {
        let start = reader.position();
        super::number::to_bool(Self::read_int(reader)?, start, reader)
    }

    placeholder!(bool, |_| Some(false));
    fill!(bool, |slot, _, input, reader| in_place::store_bool(slot, Self::take_int(input, reader)));
}

impl<W: Integer, E: IntEncoding<W>> DescribeAs<bool> for As<W, E> {
    const SCHEMA: &'static Schema = &Schema::BoolAs(Self::NUMBER);
}

macro_rules! fixed_forms {
    ($encoding:ident, $form:ident, $from:ident: $($ty:ident)*) => {$(
        impl IntEncoding<$ty> for $encoding {
            const FORM: NumberForm = NumberForm::$form;

            #[inline]
            fn take(input: &[u8]) -> Option<($ty, &[u8])> {
                input.split_first_chunk().map(|(bytes, rest)| ($ty::$from(*bytes), rest))
            }
        }
    )*};
}
fixed_forms!(Le, LittleEndian, from_le_bytes: u8 u16 u32 u64 i8 i16 i32 i64);
fixed_forms!(Be, BigEndian, from_be_bytes: u8 u16 u32 u64 i8 i16 i32 i64);

#[inline]
pub(crate) fn narrow<T: Integer>(value: i128) -> Result<T> {
    T::try_from(value).map_err(|_| out_of_range("the value", value, T::NAME))
}

#[cold]
pub(super) fn out_of_range(what: &str, value: i128, ty: &str) -> Error {
    Error::new(ErrorKind::OutOfRange, format_args!("{what} {value} doesn't fit in {ty}"))
}

impl<W: Integer, E: IntEncoding<W>> IntCodec for As<W, E> {
    const NUMBER: Number = Number::new(W::WIDTH, W::SIGNED, E::FORM);
    const MIN_BYTES: usize = <E as DecodeAs<'static, W>>::MIN_SIZE;

    #[inline]
    fn take_int<'de>(input: &'de [u8], _: &mut Reader<'de>) -> Option<(i128, &'de [u8])> {
        let (value, rest) = E::take(input)?;
        Some((value.to_i128(), rest))
    }

    #[inline]
    fn read_int(reader: &mut Reader<'_>) -> Result<i128> {
        Ok(E::decode(reader)?.to_i128())
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write_int(value: i128, writer: &mut Writer<'_>) -> Result<()> {
        E::encode(&narrow(value)?, writer)
    }

    #[inline]
    fn read_untruncated(reader: &mut Reader<'_>) -> Result<i128> {
        Ok(E::decode_untruncated(reader)?.to_i128())
    }

    #[inline]
    fn int_bytes(len: i128, _: &Writer<'_>) -> Result<Short> {
        Self::NUMBER.bytes_of(len).ok_or_else(|| out_of_range("the length", len, W::NAME))
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write_len(len: usize, writer: &mut Writer<'_>) -> Result<()> {
        match W::try_from(len.to_i128()) {
            Ok(len) => E::encode(&len, writer),
            Err(_) => Err(out_of_range("the length", len.to_i128(), W::NAME)),
        }
    }
}
