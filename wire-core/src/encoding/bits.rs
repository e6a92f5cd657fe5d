//! Bit fields.
//!
//! The fields of a run share a [`Partial`] through their arguments. Its length is a constant at each field once they
//! are inlined, so a run compiles to shifts and masks. A reader takes a byte with the first bit that it needs from
//! it, and a writer puts one out with its last.

use core::cell::Cell;

use super::args::Lent;
use super::int::{Integer, narrow};
use super::macros::{decode, describe, encode, fill, placeholder};
use super::number::to_bool;
use super::oneof::{Bare, DecodeNumbered, EncodeNumbered, Tag};
use super::{DecodeAs, EncodeAs, Order, in_place};
use crate::schema::{Number, NumberForm, Schema, TagForm};
use crate::{Describe, Error, ErrorKind, Reader, Result, Writer};

/// The arguments of a bit field.
pub type Run<'a> = Lent<&'a Cell<Partial>>;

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

    #[inline]
    fn field(Lent(shared): Run<'_>, signed: bool) -> BitField<'_, N, LSB_FIRST> {
        BitField { shared, signed }
    }
}

/// One field of a run.
#[derive(Clone, Copy)]
struct BitField<'a, const N: u32, const LSB_FIRST: bool> {
    shared: &'a Cell<Partial>,
    signed: bool,
}

impl<const N: u32, const LSB_FIRST: bool> Tag for BitField<'_, N, LSB_FIRST> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn take<'de, O: Order>(self, input: &'de [u8], _: &mut Reader<'de>) -> Option<(i128, &'de [u8])> {
        let form = Bits::<N, LSB_FIRST>::form(self.signed);
        let mut partial = self.shared.get();
        let (new, rest) = input.split_at_checked(partial.bytes_for(form))?;
        let value = partial.read(form, new);
        self.shared.set(partial);
        Some((value, rest))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read<O: Order>(self, reader: &mut Reader<'_>) -> Result<i128> {
        let form = Bits::<N, LSB_FIRST>::form(self.signed);
        let mut partial = self.shared.get();
        let value = partial.read(form, reader.read_bytes(partial.bytes_for(form))?);
        self.shared.set(partial);
        Ok(value)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write<O: Order>(self, value: i128, writer: &mut Writer<'_>) -> Result<()> {
        let form = Bits::<N, LSB_FIRST>::form(self.signed);
        if !form.holds(value) {
            return Err(too_wide(value, N, self.signed));
        }
        let mut partial = self.shared.get();
        let (bytes, complete) = partial.write(form, value);
        for &byte in bytes.iter().take(complete) {
            writer.write_array([byte]);
        }
        self.shared.set(partial);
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
        impl<'r, const N: u32, const LSB_FIRST: bool> EncodeAs<$ty, Run<'r>> for Bits<N, LSB_FIRST> {
            encode!(always: $ty, Run<'r>, |value, run, writer, _| {
                Self::field(run, $ty::SIGNED).write::<O>(value.to_i128(), writer)
            });
        }

        impl<'de, 'r, const N: u32, const LSB_FIRST: bool> DecodeAs<'de, $ty, Run<'r>> for Bits<N, LSB_FIRST> {
            decode!(leaf: $ty, Run<'r>, |run, reader| narrow(Self::field(run, $ty::SIGNED).read::<O>(reader)?));
            placeholder!($ty, Some(0));
            fill!(always: $ty, Run<'r>, |slot, run, input, reader| {
                let (value, rest) = Self::field(run, $ty::SIGNED).take::<O>(input, reader)?;
                in_place::store(slot, Some((value.try_into().ok()?, rest)))
            });
        }

        describe!([const N: u32, const LSB_FIRST: bool] Bits<N, LSB_FIRST>, $ty, &Schema::Int(Self::form($ty::SIGNED)));
    )*};
}
integers!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize);

impl<'r, const N: u32, const LSB_FIRST: bool> EncodeAs<bool, Run<'r>> for Bits<N, LSB_FIRST> {
    encode!(always: bool, Run<'r>, |value, run, writer, _| Self::field(run, false).write::<O>((*value).into(), writer));
}

impl<'de, 'r, const N: u32, const LSB_FIRST: bool> DecodeAs<'de, bool, Run<'r>> for Bits<N, LSB_FIRST> {
    decode!(leaf: bool, Run<'r>, |run, reader| {
        let start = reader.position();
        to_bool(Self::field(run, false).read::<O>(reader)?, start, reader)
    });
    placeholder!(bool, Some(false));
    fill!(always: bool, Run<'r>, |slot, run, input, reader| {
        in_place::store_bool(slot, Self::field(run, false).take::<O>(input, reader))
    });
}

describe!([const N: u32, const LSB_FIRST: bool] Bits<N, LSB_FIRST>, bool, &Schema::BoolAs(Self::form(false)));

impl<'r, const N: u32, const LSB_FIRST: bool, T: Bare + EncodeNumbered> EncodeAs<T, Run<'r>>
    for Bits<N, LSB_FIRST>
{
    encode!(always: T, Run<'r>, |value, run, writer, found| {
        value.encode_numbered::<O>(Self::field(run, false), (), writer, found)
    });
}

impl<'de, 'r, const N: u32, const LSB_FIRST: bool, T: Bare + DecodeNumbered<'de>> DecodeAs<'de, T, Run<'r>>
    for Bits<N, LSB_FIRST>
{
    decode!(leaf: T, Run<'r>, |run, reader| T::decode_numbered::<O>(Self::field(run, false), (), reader));
    placeholder!(T, T::numbered_placeholder());
    fill!(always: T, Run<'r>, |slot, run, input, reader| {
        slot.fill_numbered::<O>(Self::field(run, false), (), input, reader)
    });
}

describe!([const N: u32, const LSB_FIRST: bool, T: Bare + Describe] Bits<N, LSB_FIRST>, T, &match *T::SCHEMA {
    Schema::Enum(_, ty) => Schema::Enum(TagForm::Int(Self::form(false)), ty),
    Schema::Flags(_, ty) => Schema::Flags(Self::form(false), ty),
    _ => Schema::Int(Self::form(false)),
});
