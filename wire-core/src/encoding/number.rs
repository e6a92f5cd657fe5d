//! Integers, floats and bools.

use alloc::vec::Vec;

use super::int::IntEncoding;
use super::macros::{big_as, in_place_as, part_as, verbatim};
use super::verbatim::Verbatim;
use super::{Args, DecodeAs, DescribeAs, EncodeAs, Integer, items};
use crate::read::in_place::{self, Filled, fill, placeholder};
use crate::schema::{Number, NumberForm, Schema};
use crate::varint::{self, Excess};
use crate::write::End;
use crate::{Decode, Describe, Encode, Error, ErrorKind, Reader, Result, Writer};

/// `le`: fixed width, low byte first. Numbers have it by default.
#[derive(Debug)]
pub enum Le {}

/// `be`: fixed width, high byte first.
#[derive(Debug)]
pub enum Be {}

/// `varuint`: LEB128, for `u16`, `u32` and `u64`.
#[derive(Debug)]
pub enum VarUint {}

/// `varint`: zigzag, then LEB128, for `i16`, `i32` and `i64`.
#[derive(Debug)]
pub enum VarInt {}

/// `varuint_signed`: LEB128 of the two's complement, for `i32` and `i64`. A negative number takes 5 or 10 bytes.
#[derive(Debug)]
pub enum VarUintSigned {}

/// A number of fixed width.
trait Fixed: Copy {
    #[allow(clippy::cast_possible_truncation, reason = "no number is wider than 128 bits")]
    const WIDTH_IN_BITS: u32 = size_of::<Self>() as u32 * 8;
    const IS_FLOAT: bool = false;

    /// The values, if they are bytes already.
    #[inline]
    fn as_bytes(_: &[Self]) -> Option<&[u8]> {
        None
    }

    /// The value, if it is a float that isn't finite.
    #[inline]
    fn not_finite(self) -> Option<f64> {
        None
    }

    /// Whether the value is finite, or the reader isn't strict.
    #[inline]
    fn is_allowed(self, reader: &Reader<'_>) -> bool {
        self.not_finite().is_none() || !reader.config().is_strict()
    }
}

#[cold]
fn not_finite(value: f64, offset: usize) -> Error {
    Error::new(ErrorKind::NotFinite, format_args!("the float is {value}")).at(offset)
}

macro_rules! fixed {
    ($encoding:ident, $ty:ident, $kind:ident, $signed:expr, $form:ident, $to:ident, $from:ident) => {
        impl EncodeAs<$ty> for $encoding {
            #[inline]
            fn encode(value: &$ty, writer: &mut Writer<'_>) -> Result<()> {
                writer.write_array(value.$to());
                Ok(())
            }

            #[inline]
            fn __encode_items(values: &[$ty], _: Args, writer: &mut Writer<'_>, _: &mut End) -> Result<()> {
                match $ty::as_bytes(values) {
                    Some(bytes) => writer.write_bytes(bytes),
                    None => writer.cursor.put_each(values, $ty::$to),
                }
                Ok(())
            }

            #[inline]
            fn __is_never_empty() -> bool {
                true
            }

            verbatim!($ty, Verbatim::<$ty>::of_number(matches!(NumberForm::$form, NumberForm::BigEndian)));
        }

        impl<'de> DecodeAs<'de, $ty> for $encoding {
            const MIN_SIZE: usize = size_of::<$ty>();
            const __IS_FIXED: bool = true;

            #[inline]
            fn decode(reader: &mut Reader<'de>) -> Result<$ty> {
                let value = $ty::$from(reader.read_array()?);
                if $ty::IS_FLOAT && reader.config().is_strict() && let Some(value) = value.not_finite() {
                    return Err(not_finite(value, reader.position() - size_of::<$ty>()));
                }
                Ok(value)
            }

            #[inline]
            fn __decode_items(count: usize, _: Args, reader: &mut Reader<'de>) -> Result<Vec<$ty>> {
                let len = count.saturating_mul(size_of::<$ty>());
                let checks_each = reader.recorder.is_on() || $ty::IS_FLOAT && reader.config().is_strict();
                if checks_each || len > reader.rest.len() || reader.depth_left() == 0 {
                    return items::decode_each_cold::<Self, $ty>(count, reader);
                }
                reader.charge(len)?;
                Ok(reader.read_bytes(len)?.as_chunks().0.iter().map(|bytes| $ty::$from(*bytes)).collect())
            }

            verbatim!($ty, Verbatim::<$ty>::of_number(matches!(NumberForm::$form, NumberForm::BigEndian)));
            placeholder!($ty, |_| Some($ty::default()));
            fill!($ty, |slot, _, input, reader| {
                let (bytes, rest) = input.split_first_chunk()?;
                *slot = $ty::$from(*bytes);
                slot.is_allowed(reader).then_some(rest)
            });

            #[inline]
            fn __fill_items(
                slot: &mut Vec<$ty>,
                count: usize,
                _: Args,
                input: &'de [u8],
                reader: &mut Reader<'de>,
            ) -> Filled<'de> {
                let (bytes, rest) = input.split_at_checked(count.checked_mul(size_of::<$ty>())?)?;
                reader.try_charge(bytes.len()).filter(|()| reader.depth_left() > 0)?;
                in_place::overwrite(slot, bytes.as_chunks().0.iter().map(|bytes| $ty::$from(*bytes)).collect());
                in_place::tolerate(reader, || slot.iter().any(|value| value.not_finite().is_some())).map(|()| rest)
            }
        }

        impl DescribeAs<$ty> for $encoding {
            const SCHEMA: &'static Schema =
                &Schema::$kind(Number::new($ty::WIDTH_IN_BITS, $signed, NumberForm::$form));
        }
    };
    ($kind:ident, signed: $signed:expr, big: $big:ident, $($ty:ident)*) => {$(
        fixed!(Le, $ty, $kind, $signed, LittleEndian, to_le_bytes, from_le_bytes);
        fixed!(Be, $ty, $kind, $signed, BigEndian, to_be_bytes, from_be_bytes);

        impl Encode for $ty {
            #[inline]
            fn encode(&self, writer: &mut Writer<'_>) -> Result<()> {
                <Le as EncodeAs<Self>>::encode(self, writer)
            }

            #[inline]
            fn __encode_items(values: &[Self], writer: &mut Writer<'_>, end: &mut End) -> Result<()> {
                Le::__encode_items(values, Args::NONE, writer, end)
            }

            #[inline]
            fn __is_never_empty() -> bool {
                true
            }

            verbatim!(Self, <Le as EncodeAs<Self>>::__verbatim());
            part_as!(__encode_big, $big);

            #[inline]
            fn __encode_big_items(values: &[Self], writer: &mut Writer<'_>, end: &mut End) -> Result<()> {
                $big::__encode_items(values, Args::NONE, writer, end)
            }
        }

        impl<'de> Decode<'de> for $ty {
            const MIN_SIZE: usize = size_of::<Self>();
            const __IS_FIXED: bool = true;

            #[inline]
            fn decode(reader: &mut Reader<'de>) -> Result<Self> {
                <Le as DecodeAs<'de, Self>>::decode(reader)
            }

            #[inline]
            fn __decode_items(count: usize, reader: &mut Reader<'de>) -> Result<Vec<Self>> {
                Le::__decode_items(count, Args::NONE, reader)
            }

            in_place_as!(Le);

            #[inline]
            fn __fill_items(
                slot: &mut Vec<Self>,
                count: usize,
                input: &'de [u8],
                reader: &mut Reader<'de>,
            ) -> Filled<'de> {
                Le::__fill_items(slot, count, Args::NONE, input, reader)
            }

            big_as!($big);

            #[inline]
            fn __decode_big_items(count: usize, reader: &mut Reader<'de>) -> Result<Vec<Self>> {
                $big::__decode_items(count, Args::NONE, reader)
            }

            #[inline]
            fn __fill_big_items(
                slot: &mut Vec<Self>,
                count: usize,
                input: &'de [u8],
                reader: &mut Reader<'de>,
            ) -> Filled<'de> {
                $big::__fill_items(slot, count, Args::NONE, input, reader)
            }
        }

        impl Describe for $ty {
            const SCHEMA: &'static Schema = <Le as DescribeAs<Self>>::SCHEMA;
            const __BIG_SCHEMA: &'static Schema = <$big as DescribeAs<Self>>::SCHEMA;
        }
    )*};
}
fixed!(Int, signed: false, big: Le, u8);
fixed!(Int, signed: true, big: Le, i8);
fixed!(Int, signed: false, big: Be, u16 u32 u64 u128);
fixed!(Int, signed: true, big: Be, i16 i32 i64 i128);
fixed!(Float, signed: true, big: Be, f32 f64);

macro_rules! plain_integers {
    ($($ty:ty)*) => {
        $(impl Fixed for $ty {})*
    };
}
plain_integers!(u16 u32 u64 u128 i8 i16 i32 i64 i128);

impl Fixed for f32 {
    const IS_FLOAT: bool = true;

    #[inline]
    fn not_finite(self) -> Option<f64> {
        f64::from(self).not_finite()
    }

    #[inline]
    fn is_allowed(self, reader: &Reader<'_>) -> bool {
        self.to_bits() << 1 <= reader.f32_limit
    }
}

impl Fixed for f64 {
    const IS_FLOAT: bool = true;

    #[inline]
    fn not_finite(self) -> Option<f64> {
        (!self.is_finite()).then_some(self)
    }
}

impl Fixed for u8 {
    #[inline]
    fn as_bytes(values: &[u8]) -> Option<&[u8]> {
        Some(values)
    }
}

macro_rules! variable {
    ($encoding:ident, $form:ident, $fold:expr, $unfold:expr, $($ty:ident)*) => {$(
        impl EncodeAs<$ty> for $encoding {
            #[cfg_attr(debug_assertions, inline)]
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn encode(value: &$ty, writer: &mut Writer<'_>) -> Result<()> {
                varint::write($fold((*value).into()), &mut writer.cursor);
                Ok(())
            }
        }

        #[allow(clippy::cast_possible_truncation, reason = "`varint::read` returns no more bits than asked for")]
        impl<'de> DecodeAs<'de, $ty> for $encoding {
            const MIN_SIZE: usize = 1;

            #[inline]
            fn decode(reader: &mut Reader<'de>) -> Result<$ty> {
                Ok($unfold(varint::read(reader, $ty::BITS, Excess::MayTruncate)?) as $ty)
            }

            placeholder!($ty, |_| Some(0));
            fill!($ty, |slot, _, input, _| in_place::store(slot, Self::take(input)));
        }

        #[allow(clippy::cast_possible_truncation, reason = "`varint::read` returns no more bits than asked for")]
        impl IntEncoding<$ty> for $encoding {
            const FORM: NumberForm = NumberForm::$form;

            #[inline]
            fn decode_untruncated(reader: &mut Reader<'_>) -> Result<$ty> {
                Ok($unfold(varint::read(reader, $ty::BITS, Excess::Refuse)?) as $ty)
            }

            #[inline]
            fn take(input: &[u8]) -> Option<($ty, &[u8])> {
                let (value, rest) = varint::take(input, $ty::BITS)?;
                Some(($unfold(value) as $ty, rest))
            }
        }

        impl DescribeAs<$ty> for $encoding {
            const SCHEMA: &'static Schema =
                &Schema::Int(Number::new($ty::BITS, $ty::SIGNED, NumberForm::$form));
        }
    )*};
}
variable!(VarUint, Variable, core::convert::identity, core::convert::identity, u16 u32 u64);
variable!(VarInt, Variable, varint::zigzag, varint::unzigzag, i16 i32 i64);
variable!(
    VarUintSigned,
    TwosComplement,
    |value: i32| u64::from(value.cast_unsigned()),
    u64::cast_signed,
    i32
);
variable!(VarUintSigned, TwosComplement, i64::cast_unsigned, u64::cast_signed, i64);

/// Any number but 0 is true. Strict mode allows only 1.
#[inline]
pub(super) fn to_bool(number: i128, start: usize, reader: &Reader<'_>) -> Result<bool> {
    #[cold]
    fn odd_bool(number: i128, offset: usize) -> Error {
        Error::new(ErrorKind::NotCanonical, format_args!("the bool is {number}, not 0 or 1")).at(offset)
    }

    if !matches!(number, 0 | 1) && reader.wants_canonical(start) {
        return Err(odd_bool(number, start));
    }
    Ok(number != 0)
}

impl Encode for bool {
    #[inline]
    fn encode(&self, writer: &mut Writer<'_>) -> Result<()> {
        writer.write_array([u8::from(*self)]);
        Ok(())
    }
}

impl<'de> Decode<'de> for bool {
    const MIN_SIZE: usize = 1;
    const __IS_FIXED: bool = true;

    #[inline]
    fn decode(reader: &mut Reader<'de>) -> Result<Self> {
        let [byte] = reader.read_array()?;
        to_bool(byte.into(), reader.position() - 1, reader)
    }

    #[inline]
    fn placeholder() -> Option<Self> {
        Some(false)
    }

    #[inline]
    fn __fill(&mut self, input: &'de [u8], _: &mut Reader<'de>) -> Filled<'de> {
        in_place::store_bool(self, input.split_first().map(|(&byte, rest)| (byte.into(), rest)))
    }
}

impl Describe for bool {
    const SCHEMA: &'static Schema = &Schema::Bool;
}
