//! Bit fields.
//!
//! The fields of a run share a [`Partial`] through their arguments. Its length is a constant at each field once they
//! are inlined, so a run compiles to shifts and masks. A reader takes a byte with the first bit that it needs from
//! it, and a writer puts one out with its last.

use core::cell::Cell;

use super::args::{Lending, Loan};
use super::int::{Integer, narrow};
use super::macros::{decode, describe, encode, fill, placeholder, sizes};
use super::number::to_bool;
use super::oneof::Tag;
use super::sizes::Sizes;
use super::{DecodeAs, EncodeAs, Order, in_place};
use crate::schema::{Number, NumberForm, Schema};
use crate::{Error, ErrorKind, Reader, Result, Writer};

/// The arguments of a bit field.
pub type Run<'a, A = ()> = Lending<&'a Cell<Partial>, A>;

impl Loan for &Cell<Partial> {
    #[inline]
    fn bits_taken(self) -> u32 {
        self.get().taken
    }
}

// The values of the parameter `ORDER`.

/// A run that fills each byte from its high bit.
pub const HIGH_FIRST: u8 = 0;
/// `lsb_first`.
pub const LOW_FIRST: u8 = 1;
/// `le` on a field in a run that fills each byte from its high bit.
pub const LOW_BYTE_FIRST: u8 = 2;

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
            NumberForm::BitsLowByteFirst => {
                let bits = u128::from_be_bytes(bytes) << self.taken >> (128 - form.bits);
                let (odd, whole) = (form.bits % 8, form.bits / 8 * 8);
                (reversed(bits >> odd, whole) | (bits & ((1 << odd) - 1)) << whole) << (128 - form.bits)
            }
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
            NumberForm::BitsLowByteFirst => {
                let (odd, whole) = (form.bits % 8, form.bits / 8 * 8);
                let bits = reversed(bits, whole) << odd | bits >> whole;
                (u128::from(self.byte) << 120 | bits << (128 - end)).to_be_bytes()
            }
            _ => (u128::from(self.byte) << 120 | bits << (128 - end)).to_be_bytes(),
        };
        let complete = end as usize / 8;
        *self = Self { byte: bytes.get(complete).copied().unwrap_or(0), taken: end % 8 };
        (bytes, complete)
    }
}

/// The low `bits` of a number, which are whole bytes, with those in the other order.
#[inline]
fn reversed(number: u128, bits: u32) -> u128 {
    number.swap_bytes().checked_shr(128 - bits).unwrap_or(0)
}

/// `bits = N`: an integer, a bool, flags or the tag of an enum, in `N` bits of a run. `N` is from 1 to 64.
#[derive(Debug)]
pub enum Bits<const N: u32, const ORDER: u8> {}

impl<const N: u32, const ORDER: u8> Bits<N, ORDER> {
    pub(super) const fn form(signed: bool) -> Number {
        let form = match ORDER {
            LOW_FIRST => NumberForm::LowBitsFirst,
            LOW_BYTE_FIRST => NumberForm::BitsLowByteFirst,
            _ => NumberForm::HighBitsFirst,
        };
        Number::new(N, signed, form)
    }

    #[inline]
    fn field(Lending(shared, ()): Run<'_>, signed: bool) -> BitField<'_, N, ORDER> {
        BitField { shared, signed }
    }
}

/// One field of a run.
#[derive(Clone, Copy)]
pub(super) struct BitField<'a, const N: u32, const ORDER: u8> {
    pub(super) shared: &'a Cell<Partial>,
    pub(super) signed: bool,
}

impl<const N: u32, const ORDER: u8> Tag for BitField<'_, N, ORDER> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn take<'de, O: Order>(self, input: &'de [u8], _: &mut Reader<'de>) -> Option<(i128, &'de [u8])> {
        let form = Bits::<N, ORDER>::form(self.signed);
        let mut partial = self.shared.get();
        let (new, rest) = input.split_at_checked(partial.bytes_for(form))?;
        let value = partial.read(form, new);
        self.shared.set(partial);
        Some((value, rest))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read<O: Order>(self, reader: &mut Reader<'_>) -> Result<i128> {
        let form = Bits::<N, ORDER>::form(self.signed);
        let mut partial = self.shared.get();
        let value = partial.read(form, reader.read_bytes(partial.bytes_for(form))?);
        self.shared.set(partial);
        Ok(value)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write<O: Order>(self, value: i128, writer: &mut Writer<'_>) -> Result<()> {
        let form = Bits::<N, ORDER>::form(self.signed);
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

    #[inline]
    fn run(&self) -> Option<&Cell<Partial>> {
        Some(self.shared)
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
        impl<'r, const N: u32, const ORDER: u8> EncodeAs<$ty, Run<'r>> for Bits<N, ORDER> {
            encode!(always: $ty, Run<'r>, |value, run, writer, _| {
                Self::field(run, $ty::SIGNED).write::<O>(value.to_i128(), writer)
            });
        }

        impl<'de, 'r, const N: u32, const ORDER: u8> DecodeAs<'de, $ty, Run<'r>> for Bits<N, ORDER> {
            sizes!(Sizes::bits(N));
            decode!(leaf: $ty, Run<'r>, |run, reader| narrow(Self::field(run, $ty::SIGNED).read::<O>(reader)?));
            placeholder!($ty, Some(0));
            fill!(always: $ty, Run<'r>, |slot, run, input, reader| {
                let (value, rest) = Self::field(run, $ty::SIGNED).take::<O>(input, reader)?;
                in_place::store(slot, Some((value.try_into().ok()?, rest)))
            });
        }

        describe!([const N: u32, const ORDER: u8] Bits<N, ORDER>, $ty, &Schema::Int(Self::form($ty::SIGNED)));
    )*};
}
integers!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize);

impl<'r, const N: u32, const ORDER: u8> EncodeAs<bool, Run<'r>> for Bits<N, ORDER> {
    encode!(always: bool, Run<'r>, |value, run, writer, _| Self::field(run, false).write::<O>((*value).into(), writer));
}

impl<'de, 'r, const N: u32, const ORDER: u8> DecodeAs<'de, bool, Run<'r>> for Bits<N, ORDER> {
    sizes!(Sizes::bits(N));
    decode!(leaf: bool, Run<'r>, |run, reader| {
        let start = reader.position();
        to_bool(Self::field(run, false).read::<O>(reader)?, start, reader)
    });
    placeholder!(bool, Some(false));
    fill!(always: bool, Run<'r>, |slot, run, input, reader| {
        in_place::store_bool(slot, Self::field(run, false).take::<O>(input, reader))
    });
}

describe!([const N: u32, const ORDER: u8] Bits<N, ORDER>, bool, &Schema::BoolAs(Self::form(false)));

// Reserved bits are a field of `()`.

impl<'r, const N: u32, const ORDER: u8> EncodeAs<(), Run<'r>> for Bits<N, ORDER> {
    encode!(always: (), Run<'r>, |_, run, writer, _| Self::field(run, false).write::<O>(0, writer));
}

impl<'de, 'r, const N: u32, const ORDER: u8> DecodeAs<'de, (), Run<'r>> for Bits<N, ORDER> {
    sizes!(Sizes::bits(N));
    decode!(leaf: (), Run<'r>, |run, reader| {
        let start = reader.position().saturating_sub(usize::from(run.0.get().taken > 0));
        match Self::field(run, false).read::<O>(reader)? {
            0 => Ok(()),
            _ => reader.tolerate(start, ErrorKind::NotCanonical, "the padding isn't zeros"),
        }
    });
    placeholder!((), Some(()));
    fill!(always: (), Run<'r>, |_slot, run, input, reader| {
        let (bits, rest) = Self::field(run, false).take::<O>(input, reader)?;
        in_place::tolerate(reader, || bits != 0).map(|()| rest)
    });
}

describe!([const N: u32, const ORDER: u8] Bits<N, ORDER>, (), &Schema::Int(Self::form(false)));
