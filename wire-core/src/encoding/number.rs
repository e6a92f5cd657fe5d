//! Integers, floats and bools.

use alloc::vec::Vec;

use super::int::IntEncoding;
use super::macros::in_place_as;
use super::{DecodeAs, DescribeAs, EncodeAs, Integer, items};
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

/// A number of fixed width.
trait Fixed: Copy {
    #[allow(clippy::cast_possible_truncation, reason = "no number is wider than 128 bits")]
    const WIDTH_IN_BITS: u32 = size_of::<Self>() as u32 * 8;
    const IS_FLOAT: bool = false;

    /// The value, if it is a float that isn't finite.
    #[inline]
    fn not_finite(self) -> Option<f64> {
        None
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
            fn __encode_items(values: &[$ty], writer: &mut Writer<'_>, _: &mut End) -> Result<()> {
                writer.cursor.put_each(values, $ty::$to);
                Ok(())
            }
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
            fn __decode_items(count: usize, reader: &mut Reader<'de>) -> Result<Vec<$ty>> {
                let len = count.saturating_mul(size_of::<$ty>());
                let checks_each = reader.recorder.is_on() || $ty::IS_FLOAT && reader.config().is_strict();
                if checks_each || len > reader.rest.len() || reader.depth_left() == 0 {
                    return items::decode_each_cold::<Self, $ty>(count, reader);
                }
                reader.charge(len)?;
                Ok(reader.read_bytes(len)?.as_chunks().0.iter().map(|bytes| $ty::$from(*bytes)).collect())
            }

            placeholder!($ty, |_| Some($ty::default()));
            fill!($ty, |slot, _, input, _| {
                in_place::store(slot, input.split_first_chunk().map(|(bytes, rest)| ($ty::$from(*bytes), rest)))
            });

            #[inline]
            fn __fill_items(slot: &mut Vec<$ty>, count: usize, input: &'de [u8], reader: &mut Reader<'de>) -> Filled<'de> {
                let (bytes, rest) = input.split_at_checked(count.checked_mul(size_of::<$ty>())?)?;
                reader.try_charge(bytes.len()).filter(|()| reader.depth_left() > 0)?;
                in_place::overwrite(slot, bytes.as_chunks().0.iter().map(|bytes| $ty::$from(*bytes)).collect());
                Some(rest)
            }
        }

        impl DescribeAs<$ty> for $encoding {
            const SCHEMA: &'static Schema = &Schema::$kind(Number {
                bits: $ty::WIDTH_IN_BITS,
                signed: $signed,
                form: NumberForm::$form,
            });
        }
    };
    ($kind:ident, signed: $signed:expr, $($ty:ident)*) => {$(
        fixed!(Le, $ty, $kind, $signed, LittleEndian, to_le_bytes, from_le_bytes);
        fixed!(Be, $ty, $kind, $signed, BigEndian, to_be_bytes, from_be_bytes);

        impl Encode for $ty {
            #[inline]
            fn encode(&self, writer: &mut Writer<'_>) -> Result<()> {
                <Le as EncodeAs<Self>>::encode(self, writer)
            }

            #[inline]
            fn __encode_items(values: &[Self], writer: &mut Writer<'_>, end: &mut End) -> Result<()> {
                Le::__encode_items(values, writer, end)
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
                Le::__decode_items(count, reader)
            }

            in_place_as!(Le);

            #[inline]
            fn __fill_items(slot: &mut Vec<Self>, count: usize, input: &'de [u8], reader: &mut Reader<'de>) -> Filled<'de> {
                Le::__fill_items(slot, count, input, reader)
            }
        }

        impl Describe for $ty {
            const SCHEMA: &'static Schema = <Le as DescribeAs<Self>>::SCHEMA;
        }
    )*};
}
fixed!(Int, signed: false, u8 u16 u32 u64 u128);
fixed!(Int, signed: true, i8 i16 i32 i64 i128);
fixed!(Float, signed: true, f32 f64);

macro_rules! fixed_kinds {
    (integers: $($integer:ty)*; floats: $($float:ty)*) => {
        $(impl Fixed for $integer {})*
        $(impl Fixed for $float {
            const IS_FLOAT: bool = true;

            #[inline]
            fn not_finite(self) -> Option<f64> {
                (!self.is_finite()).then_some(self.into())
            }
        })*
    };
}
fixed_kinds!(integers: u8 u16 u32 u64 u128 i8 i16 i32 i64 i128; floats: f32 f64);

macro_rules! variable {
    ($encoding:ident, $fold:path, $unfold:path, $($ty:ident)*) => {$(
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
            const FORM: NumberForm = NumberForm::Variable;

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
                &Schema::Int(Number { bits: $ty::BITS, signed: $ty::SIGNED, form: NumberForm::Variable });
        }
    )*};
}
variable!(VarUint, core::convert::identity, core::convert::identity, u16 u32 u64);
variable!(VarInt, varint::zigzag, varint::unzigzag, i16 i32 i64);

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
        #[cold]
        fn odd_bool(byte: u8, offset: usize) -> Error {
            Error::new(ErrorKind::NotCanonical, format_args!("the bool is {byte}, not 0 or 1")).at(offset)
        }

        let [byte] = reader.read_array()?;
        if reader.config().is_strict() && byte > 1 {
            return Err(odd_bool(byte, reader.position() - 1));
        }
        Ok(byte != 0)
    }

    #[inline]
    fn placeholder() -> Option<Self> {
        Some(false)
    }

    #[inline]
    fn __fill(&mut self, input: &'de [u8], _: &mut Reader<'de>) -> Filled<'de> {
        in_place::store(self, input.split_first().map(|(&byte, rest)| (byte != 0, rest)))
    }
}

impl Describe for bool {
    const SCHEMA: &'static Schema = &Schema::Bool;
}
