//! What the in-place decoder calls: one function for each step. `encoding::in_place` has its rules.

use super::check::FlagSet;
use super::constant::Constant;
use crate::encoding::cells::Cells;
pub use crate::encoding::in_place::{Filled, overwrite, reordered};
use crate::encoding::length::LengthCodec;
use crate::encoding::oneof::Tag;
use crate::encoding::padding::gap;
use crate::encoding::{Auto, DecodeAs, Int, Little, Order, in_place};
use crate::{Reader, Result};

#[inline]
#[must_use]
pub fn placeholder<'de, E: DecodeAs<'de, T, A>, T, A>() -> Option<T> {
    E::placeholder()
}

#[must_use]
pub const fn is_assembled<'de, E: DecodeAs<'de, T, A>, T, A>() -> bool {
    E::__IS_ASSEMBLED
}

#[inline]
#[must_use]
pub fn cells<'de, E: DecodeAs<'de, T, A>, T, A, O: Order>() -> Option<Cells<T>> {
    E::__cells::<O>()
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn field<'de, E: DecodeAs<'de, T, A>, T, A, O: Order>(
    slot: &mut T,
    args: A,
    input: &'de [u8],
    reader: &mut Reader<'de>,
) -> Filled<'de> {
    E::__fill::<O>(slot, args, input, reader)
}

/// Without this hint, the compiler takes the later fields of a long struct for rarely reached.
#[cold]
#[inline]
#[must_use]
pub fn give_up<T>() -> Option<T> {
    None
}

/// Fills a field in the encoding of one of its cases. An encoding can only fill a placeholder of its own, so the
/// one in the slot is replaced first.
#[inline]
pub fn case<'de, E: DecodeAs<'de, T, A>, T, A, O: Order>(
    slot: &mut T,
    args: A,
    input: &'de [u8],
    reader: &mut Reader<'de>,
) -> Filled<'de> {
    in_place::inserted::<E, T, A, O>(args, input, reader, |value| {
        *slot = value;
        Some(slot)
    })
}

/// Hands a whole enum, from its tag on, to the exact decoder.
#[cold]
pub fn exactly<'de, T>(
    slot: &mut T,
    input: &'de [u8],
    reader: &mut Reader<'de>,
    decode: impl FnOnce(&mut Reader<'de>) -> Result<T>,
) -> Filled<'de> {
    in_place::exactly(slot, input, reader, decode)
}

/// Hands a whole enum, from its tag on, to the code that assembles it.
#[inline]
pub fn assembled<'de, T>(
    slot: &mut T,
    input: &'de [u8],
    reader: &mut Reader<'de>,
    assemble: impl FnOnce(&mut Reader<'de>) -> Result<T>,
) -> Filled<'de> {
    in_place::exactly(slot, input, reader, assemble)
}

#[inline]
pub fn flags<'de, F: FlagSet, O: Order>(
    slot: &mut F,
    form: impl Tag,
    input: &'de [u8],
    reader: &mut Reader<'de>,
) -> Filled<'de> {
    let (bits, rest) = form.take::<O>(input, reader)?;
    *slot = F::from_number(bits.try_into().ok()?);
    in_place::tolerate(reader, || slot.unknown_bits() != 0).map(|()| rest)
}

/// Whether a `trailing` field is there. It gives up while a stream cannot tell yet.
#[inline]
#[must_use]
pub fn has_trailing(input: &[u8], reader: &Reader<'_>) -> Option<bool> {
    reader.has_trailing(input)
}

/// Whether an unknown tag may be kept in an `other` variant.
#[inline]
#[must_use]
pub fn keeps_unknown(reader: &Reader<'_>) -> bool {
    !reader.config().is_strict()
}

#[inline]
pub fn name_tag<'de>(input: &'de [u8], reader: &mut Reader<'de>) -> Option<(&'de [u8], &'de [u8])> {
    let (len, rest) = Auto::take::<Little>((), input, reader)?;
    rest.split_at_checked(len)
}

#[inline]
pub fn constant<'de, E: Constant<T, A>, T, A, O: Order>(
    expected: T,
    args: A,
    input: &'de [u8],
    reader: &mut Reader<'de>,
) -> Filled<'de> {
    E::skip::<O>(expected, args, input, reader)
}

/// Fills the fields of a struct or a variant that has `sized`.
#[inline]
pub fn sized<'de, I: Int, O: Order>(
    input: &'de [u8],
    reader: &mut Reader<'de>,
    fill: impl FnOnce(&'de [u8], &mut Reader<'de>) -> Filled<'de>,
) -> Filled<'de> {
    let (len, rest) = I::take_len::<O>(input, reader)?;
    reader.fill_sized(len, rest, fill)
}

/// Passes over the padding at the end of a struct or a variant.
#[inline]
#[must_use]
pub fn padding<'de>(offset: usize, align: usize, input: &'de [u8], reader: &Reader<'de>) -> Filled<'de> {
    in_place::padding(gap(offset, align), input, reader)
}
