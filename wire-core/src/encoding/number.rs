//! Integers, floats and bools.

use super::bulk::{take_bytes, take_varints, write_bytes, write_varints};
use super::cells::Cells;
use super::int::{IntEncoding, form_of};
use super::macros::{bulk, cells, decode, describe, encode, fill, placeholder, plain, sizes};
use super::order::in_order;
use super::plain::Own;
use super::sizes::Sizes;
use super::varint::{self, Excess};
use super::{DecodeAs, EncodeAs, Integer, Order, in_place};
use crate::schema::{NumberForm, Schema};
use crate::{Error, ErrorKind, Reader, Result, Writer};

/// `le`: fixed width, low byte first. Numbers have it by default.
#[derive(Debug)]
pub enum Le {}

/// `be`: fixed width, high byte first.
#[derive(Debug)]
pub enum Be {}

/// Fixed width, in the order of the type around the number.
#[derive(Debug)]
pub enum Inherited {}

/// The order of `oneof(tag = [u8; N])`. It is that of [`Be`], but the number shows as its bytes.
#[derive(Debug)]
pub enum AsWritten {}

/// `varuint`: LEB128, for `u16`, `u32` and `u64`.
#[derive(Debug)]
pub enum VarUint {}

/// `varint`: zigzag, then LEB128, for `i16`, `i32` and `i64`.
#[derive(Debug)]
pub enum VarInt {}

/// `varuint_signed`: LEB128 of the two's complement, for `i32` and `i64`. A negative number takes 5 or 10 bytes.
#[derive(Debug)]
pub enum VarUintSigned {}

/// An encoding of numbers of fixed width.
pub trait Endian {
    const FORM: Option<NumberForm>;

    fn is_big<O: Order>() -> bool;
}

macro_rules! endians {
    ($($encoding:ident: $form:expr, $is_big:expr;)*) => {$(
        impl Endian for $encoding {
            const FORM: Option<NumberForm> = $form;

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn is_big<O: Order>() -> bool {
                $is_big
            }
        }
    )*};
}
endians! {
    Le: Some(NumberForm::LittleEndian), false;
    Be: Some(NumberForm::BigEndian), true;
    AsWritten: Some(NumberForm::Bytes), true;
    Inherited: None, O::IS_BIG;
}

/// What strict mode refuses of a number of fixed width.
trait Finite: Copy {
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

impl<T: Integer> Finite for T {}
impl Finite for u128 {}
impl Finite for i128 {}

impl Finite for f32 {
    #[inline]
    fn not_finite(self) -> Option<f64> {
        f64::from(self).not_finite()
    }

    #[inline]
    fn is_allowed(self, reader: &Reader<'_>) -> bool {
        self.to_bits() << 1 <= reader.f32_limit
    }
}

impl Finite for f64 {
    #[inline]
    fn not_finite(self) -> Option<f64> {
        (!self.is_finite()).then_some(self)
    }
}

#[cold]
fn not_finite(value: impl Finite, offset: usize) -> Error {
    let name = value.not_finite().unwrap_or_default();
    Error::new(ErrorKind::NotFinite, format_args!("the float is {name}")).at(offset)
}

macro_rules! fixed {
    (@in $encoding:ident, $ty:ident, $kind:ident, $signed:expr) => {
        impl EncodeAs<$ty> for $encoding {
            encode!($ty, (), |value, (), writer, _| {
                Self::write::<O>(*value, writer);
                Ok(())
            });
            cells!($ty, Some(Cells::<$ty>::of_number(Self::is_big::<O>())));
        }

        impl<'de> DecodeAs<'de, $ty> for $encoding {
            const MIN_SIZE: usize = size_of::<$ty>();
            const __IS_FIXED: bool = true;

            decode!(leaf: $ty, (), |(), reader| {
                let value: $ty = Self::read::<O>(Excess::Refuse, reader)?;
                match value.is_allowed(reader) {
                    true => Ok(value),
                    false => Err(not_finite(value, reader.position() - size_of::<$ty>())),
                }
            });
            placeholder!($ty, Some($ty::default()));
            fill!($ty, (), |slot, (), input, reader| {
                in_place::store(slot, Self::take::<O>(input)).filter(|_| slot.is_allowed(reader))
            });
            cells!($ty, Some(Cells::<$ty>::of_number(Self::is_big::<O>())));
        }

        describe!([] $encoding, $ty, &Schema::$kind(in_order::<O>(form_of::<Self, $ty>(bits_of::<$ty>(), $signed))));
    };
    ($kind:ident, signed: $signed:expr, own: $own:ident, $($ty:ident)*) => {$(
        impl<E: Endian> IntEncoding<$ty> for E {
            const FORM: Option<NumberForm> = E::FORM;
            const BYTES: Option<usize> = Some(size_of::<$ty>());

            #[inline]
            fn take<O: Order>(input: &[u8]) -> Option<($ty, &[u8])> {
                let (&bytes, rest) = input.split_first_chunk()?;
                Some((if E::is_big::<O>() { $ty::from_be_bytes(bytes) } else { $ty::from_le_bytes(bytes) }, rest))
            }

            #[inline]
            fn read<O: Order>(_: Excess, reader: &mut Reader<'_>) -> Result<$ty> {
                let bytes = reader.read_array()?;
                Ok(if E::is_big::<O>() { $ty::from_be_bytes(bytes) } else { $ty::from_le_bytes(bytes) })
            }

            #[inline]
            fn write<O: Order>(value: $ty, writer: &mut Writer<'_>) {
                writer.write_array(if E::is_big::<O>() { value.to_be_bytes() } else { value.to_le_bytes() });
            }
        }

        fixed!(@in Le, $ty, $kind, $signed);
        fixed!(@in Be, $ty, $kind, $signed);
        fixed!(@in Inherited, $ty, $kind, $signed);
        plain!([] $ty as $own);
    )*};
}
fixed!(Int, signed: false, own: Le, u8);
fixed!(Int, signed: true, own: Le, i8);
fixed!(Int, signed: false, own: Inherited, u16 u32 u64 u128);
fixed!(Int, signed: true, own: Inherited, i16 i32 i64 i128);
fixed!(Float, signed: true, own: Inherited, f32 f64);

#[allow(clippy::cast_possible_truncation, reason = "no number is wider than 128 bits")]
const fn bits_of<T>() -> u32 {
    size_of::<T>() as u32 * 8
}

macro_rules! variable {
    ($encoding:ident, $form:ident, $fold:expr, $unfold:expr, $($ty:ident)*) => {$(
        #[allow(clippy::cast_possible_truncation, reason = "a varint has no more bits than were asked for")]
        impl IntEncoding<$ty> for $encoding {
            const FORM: Option<NumberForm> = Some(NumberForm::$form);
            const BYTES: Option<usize> = None;

            #[inline]
            fn take<O: Order>(input: &[u8]) -> Option<($ty, &[u8])> {
                let (value, rest) = varint::take(input, $ty::BITS)?;
                Some(($unfold(value) as $ty, rest))
            }

            #[inline]
            fn read<O: Order>(excess: Excess, reader: &mut Reader<'_>) -> Result<$ty> {
                Ok($unfold(varint::read(reader, $ty::BITS, excess)?) as $ty)
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn write<O: Order>(value: $ty, writer: &mut Writer<'_>) {
                varint::write($fold(value.into()), &mut writer.cursor);
            }
        }

        impl EncodeAs<$ty> for $encoding {
            encode!(always: $ty, (), |value, (), writer, _| {
                Self::write::<O>(*value, writer);
                Ok(())
            });
            bulk!(write: $ty, |values, writer| write_varints(values, writer, |&value| $fold(value.into())));
        }

        #[allow(clippy::cast_possible_truncation, reason = "a varint has no more bits than were asked for")]
        impl<'de> DecodeAs<'de, $ty> for $encoding {
            const MIN_SIZE: usize = 1;

            sizes!(Sizes::number(form_of::<Self, $ty>($ty::BITS, $ty::SIGNED), usize::MAX));
            decode!(leaf: $ty, (), |(), reader| Self::read::<O>(Excess::MayTruncate, reader));
            placeholder!($ty, Some(0));
            fill!($ty, (), |slot, (), input, _| in_place::store(slot, Self::take::<O>(input)));
            bulk!(take: $ty, |count, input| {
                take_varints::<_, { $ty::BITS }>(count, input, |value| $unfold(value) as $ty)
            });
        }

        describe!([] $encoding, $ty, &Schema::Int(form_of::<Self, $ty>($ty::BITS, $ty::SIGNED)));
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

impl EncodeAs<bool> for Own {
    encode!(bool, (), |value, (), writer, _| {
        writer.write_array([u8::from(*value)]);
        Ok(())
    });
    bulk!(write: bool, |values, writer| write_bytes(values, writer, |&value| value.into()));
}

impl<'de> DecodeAs<'de, bool> for Own {
    const MIN_SIZE: usize = 1;
    const __IS_FIXED: bool = true;

    decode!(leaf: bool, (), |(), reader| {
        let [byte] = reader.read_array()?;
        to_bool(byte.into(), reader.position() - 1, reader)
    });
    placeholder!(bool, Some(false));
    fill!(bool, (), |slot, (), input, _| {
        in_place::store_bool(slot, input.split_first().map(|(&byte, rest)| (byte.into(), rest)))
    });
    bulk!(take: bool, |count, input| take_bytes(count, input, |byte| byte & !1, |byte| byte != 0));
}

describe!([] Own, bool, &Schema::Bool);
plain!([] bool as Own);
