//! Bit fields.
//!
//! The fields of a run share a [`Partial`] through their [`Args`]. Its length is a constant at each field once they
//! are inlined, so a run compiles to shifts and masks. A reader takes a byte with the first bit that it needs from
//! it, and a writer puts one out with its last.

use core::cell::Cell;

use super::int::{Integer, narrow};
use super::macros::{decode, encode};
use super::oneof::{Bare, DecodeNumbered, EncodeNumbered, TagCodec};
use super::{Args, DecodeAs, DescribeAs, EncodeAs};
use crate::read::in_place::{self, fill, placeholder};
use crate::schema::{Number, NumberForm, Schema, TagForm};
use crate::{Describe, Error, ErrorKind, Reader, Result, Writer};

/// A byte that a run has begun, and how many of its bits are taken.
#[derive(Clone, Copy, Debug, Default)]
pub struct Partial {
    pub(crate) byte: u8,
    pub(crate) taken: u32,
}

impl Partial {
    /// The state between runs.
    #[inline]
    #[must_use]
    pub const fn none() -> Cell<Self> {
        Cell::new(Self { byte: 0, taken: 0 })
    }

    /// How many new bytes a field of this form reaches into.
    #[inline]
    pub(crate) fn bytes_for(self, form: Number) -> usize {
        ((self.taken + form.bits).div_ceil(8) - self.taken.div_ceil(8)) as usize
    }

    /// Reads a field, given the [new bytes](Self::bytes_for) that it reaches into.
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn read(&mut self, form: Number, new: &[u8]) -> i128 {
        let (end, mut bytes) = (self.taken + form.bits, [0; 16]);
        let [first, later @ ..] = &mut bytes;
        *first = self.byte;
        let slots = if self.taken > 0 { later.as_mut_slice() } else { bytes.as_mut_slice() };
        slots.iter_mut().zip(new).for_each(|(slot, byte)| *slot = *byte);
        // The field's highest bit goes to the top, so that a shift down extends its sign.
        let top = match form.form {
            NumberForm::LowBitsFirst => u128::from_le_bytes(bytes) << (128 - end),
            _ => u128::from_be_bytes(bytes) << self.taken,
        };
        *self = Self { byte: new.last().copied().unwrap_or(self.byte), taken: end % 8 };
        if form.signed {
            top.cast_signed() >> (128 - form.bits)
        } else {
            (top >> (128 - form.bits)).cast_signed()
        }
    }

    /// Adds a value that fits its form. Returns the bytes from the partial one on, and how many are complete.
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn write(&mut self, form: Number, value: i128) -> ([u8; 16], usize) {
        let (bits, end) = (value.cast_unsigned() & u128::MAX >> (128 - form.bits), self.taken + form.bits);
        let bytes = match form.form {
            NumberForm::LowBitsFirst => (u128::from(self.byte) | bits << self.taken).to_le_bytes(),
            _ => (u128::from(self.byte) << 120 | bits << (128 - end)).to_be_bytes(),
        };
        let complete = end as usize / 8;
        *self = Self { byte: bytes.get(complete).copied().unwrap_or(0), taken: end % 8 };
        (bytes, complete)
    }
}

/// `bits = N`: an integer, a bool, a fieldless enum or flags, in `N` bits of a run. `N` is from 1 to 64.
#[derive(Debug)]
pub enum Bits<const N: u32, const LSB_FIRST: bool> {}

impl<const N: u32, const LSB_FIRST: bool> Bits<N, LSB_FIRST> {
    const fn form(signed: bool) -> Number {
        Number::new(N, signed, if LSB_FIRST { NumberForm::LowBitsFirst } else { NumberForm::HighBitsFirst })
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn take<'de>(signed: bool, args: Args<'_>, input: &'de [u8]) -> Option<(i128, &'de [u8])> {
        let (shared, form) = (args.values().bits?, Self::form(signed));
        let mut partial = shared.get();
        let (new, rest) = input.split_at_checked(partial.bytes_for(form))?;
        let value = partial.read(form, new);
        shared.set(partial);
        Some((value, rest))
    }

    #[inline]
    fn read(signed: bool, args: Args<'_>, reader: &mut Reader<'_>) -> Result<i128> {
        let (shared, form) = (args.values().bits, Self::form(signed));
        let mut partial = shared.map(Cell::get).unwrap_or_default();
        let value = partial.read(form, reader.read_bytes(partial.bytes_for(form))?);
        shared.inspect(|shared| shared.set(partial));
        Ok(value)
    }

    /// Outside a run, as when it is compared with a default, the value is filled up to whole bytes.
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write(signed: bool, value: i128, args: Args<'_>, writer: &mut Writer<'_>) -> Result<()> {
        let (shared, form) = (args.values().bits, Self::form(signed));
        if !form.holds(value) {
            return Err(too_wide(value, N, signed));
        }
        let mut partial = shared.map(Cell::get).unwrap_or_default();
        let (bytes, complete) = partial.write(form, value);
        for &byte in bytes.iter().take(complete + usize::from(shared.is_none())) {
            writer.write_array([byte]);
        }
        shared.inspect(|shared| shared.set(partial));
        Ok(())
    }
}

#[cold]
fn too_wide(value: i128, bits: u32, signed: bool) -> Error {
    let form = Number::new(bits, signed, NumberForm::HighBitsFirst);
    let (min, max) = form.extremes();
    Error::new(
        ErrorKind::OutOfRange,
        format_args!("the value {value} doesn't fit in {form}, from {min} to {max}"),
    )
}

macro_rules! integers {
    ($($ty:ident)*) => {$(
        impl<const N: u32, const LSB_FIRST: bool> EncodeAs<$ty> for Bits<N, LSB_FIRST> {
            encode!(always: $ty, |value, args, writer, _| Self::write($ty::SIGNED, value.to_i128(), args, writer));
        }

        impl<'de, const N: u32, const LSB_FIRST: bool> DecodeAs<'de, $ty> for Bits<N, LSB_FIRST> {
            decode!($ty, |args, reader| narrow(Self::read($ty::SIGNED, args, reader)?));
            placeholder!($ty, |_| Some(0));
            fill!(always: $ty, |slot, args, input, _| {
                let (value, rest) = Self::take($ty::SIGNED, args, input)?;
                in_place::store(slot, Some((value.try_into().ok()?, rest)))
            });
        }

        impl<const N: u32, const LSB_FIRST: bool> DescribeAs<$ty> for Bits<N, LSB_FIRST> {
            const SCHEMA: &'static Schema = &Schema::Int(Self::form($ty::SIGNED));
        }
    )*};
}
integers!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize);

impl<const N: u32, const LSB_FIRST: bool> EncodeAs<bool> for Bits<N, LSB_FIRST> {
    encode!(always: bool, |value, args, writer, _| Self::write(false, (*value).into(), args, writer));
}

impl<'de, const N: u32, const LSB_FIRST: bool> DecodeAs<'de, bool> for Bits<N, LSB_FIRST> {
    decode!(bool, |args, reader| {
        let start = reader.position();
        super::number::to_bool(Self::read(false, args, reader)?, start, reader)
    });
    placeholder!(bool, |_| Some(false));
    fill!(always: bool, |slot, args, input, _| in_place::store_bool(slot, Self::take(false, args, input)));
}

impl<const N: u32, const LSB_FIRST: bool> DescribeAs<bool> for Bits<N, LSB_FIRST> {
    const SCHEMA: &'static Schema = &Schema::BoolAs(Self::form(false));
}

impl<const N: u32, const LSB_FIRST: bool> TagCodec for Bits<N, LSB_FIRST> {
    const FORM: TagForm = TagForm::Int(Self::form(false));
    const MIN_BYTES: usize = 0;

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn take_tag<'de>(args: Args<'_>, input: &'de [u8], _: &mut Reader<'de>) -> Option<(i128, &'de [u8])> {
        Self::take(false, args, input)
    }

    #[inline]
    fn read_tag(args: Args<'_>, reader: &mut Reader<'_>) -> Result<i128> {
        Self::read(false, args, reader)
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write_tag(tag: i128, args: Args<'_>, writer: &mut Writer<'_>) -> Result<()> {
        Self::write(false, tag, args, writer)
    }
}

impl<const N: u32, const LSB_FIRST: bool, T: Bare + EncodeNumbered> EncodeAs<T> for Bits<N, LSB_FIRST> {
    encode!(always: T, |value, args, writer, end| value.encode_numbered::<Self>(args, writer, end));
}

impl<'de, const N: u32, const LSB_FIRST: bool, T: Bare + DecodeNumbered<'de>> DecodeAs<'de, T>
    for Bits<N, LSB_FIRST>
{
    decode!(T, |args, reader| T::decode_numbered::<Self>(args, reader));
    placeholder!(T, |asker| T::numbered_placeholder(asker));
    fill!(always: T, |slot, args, input, reader| slot.fill_numbered::<Self>(args, input, reader));
}

impl<const N: u32, const LSB_FIRST: bool, T: Bare + Describe> DescribeAs<T> for Bits<N, LSB_FIRST> {
    const SCHEMA: &'static Schema = &match *T::SCHEMA {
        Schema::Enum(_, ty) => Schema::Enum(Self::FORM, ty),
        Schema::Flags(_, ty) => Schema::Flags(Self::form(false), ty),
        _ => Schema::Int(Self::form(false)),
    };
}
