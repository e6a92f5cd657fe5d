//! What the in-place decoder calls: one function for each step. `read::in_place` has its rules.

use core::mem::ManuallyDrop;

use super::check::FlagSet;
use super::constant::Constant;
use crate::Reader;
use crate::encoding::length::LengthCodec;
use crate::encoding::oneof::TagCodec;
use crate::encoding::padding::gap;
use crate::encoding::verbatim::Verbatim;
use crate::encoding::{Args, Auto, DecodeAs, Int};
use crate::read::in_place;
pub use crate::read::in_place::{Asker, Filled, overwrite};

#[inline]
#[must_use]
pub fn placeholder<'de, E: DecodeAs<'de, T>, T>(asker: Asker) -> Option<T> {
    E::__placeholder(asker)
}

#[inline]
#[must_use]
pub fn verbatim<'de, E: DecodeAs<'de, T>, T>() -> Option<Verbatim<T>> {
    E::__verbatim()
}

#[cfg_attr(debug_assertions, inline)]
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn field<'de, E: DecodeAs<'de, T>, T>(
    slot: &mut T,
    args: Args,
    input: &'de [u8],
    reader: &mut Reader<'de>,
) -> Filled<'de> {
    E::__fill(slot, args, input, reader)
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
pub fn case<'de, E: DecodeAs<'de, T>, T>(
    slot: &mut T,
    args: Args,
    input: &'de [u8],
    reader: &mut Reader<'de>,
) -> Filled<'de> {
    in_place::inserted::<E, T>(args, input, reader, |value| {
        *slot = value;
        Some(slot)
    })
}

/// Stores a variant over an enum's placeholder. One that a user could be given owns nothing, and not dropping it
/// saves finding out which variant it is.
#[inline]
pub fn set_variant<T>(slot: &mut T, variant: T, placeholder: impl FnOnce(Asker) -> Option<T>) {
    let owns_nothing = ManuallyDrop::new(placeholder(Asker::User)).is_some();
    if owns_nothing { overwrite(slot, variant) } else { *slot = variant }
}

/// Hands a whole enum, from its tag on, to the exact decoder.
#[cold]
pub fn exactly<'de, E: DecodeAs<'de, T>, T>(
    slot: &mut T,
    args: Args,
    input: &'de [u8],
    reader: &mut Reader<'de>,
) -> Filled<'de> {
    in_place::exactly(slot, input, reader, |reader| E::__decode_part(args, reader))
}

#[inline]
pub fn flags<'de, I: TagCodec, F: FlagSet>(
    slot: &mut F,
    args: Args,
    input: &'de [u8],
    reader: &mut Reader<'de>,
) -> Filled<'de> {
    let (bits, rest) = I::take_tag(args, input, reader)?;
    *slot = F::from_number(bits.try_into().ok()?);
    in_place::tolerate(reader, || slot.unknown_bits() != 0).map(|()| rest)
}

/// Whether an unknown tag may be kept in an `other` variant.
#[inline]
#[must_use]
pub fn keeps_unknown(reader: &Reader<'_>) -> bool {
    !reader.config().is_strict()
}

#[inline]
pub fn number_tag<'de, I: TagCodec>(
    args: Args,
    input: &'de [u8],
    reader: &mut Reader<'de>,
) -> Option<(i128, &'de [u8])> {
    I::take_tag(args, input, reader)
}

#[inline]
pub fn name_tag<'de>(
    args: Args,
    input: &'de [u8],
    reader: &mut Reader<'de>,
) -> Option<(&'de [u8], &'de [u8])> {
    let (len, rest) = Auto::take(args, input, reader)?;
    rest.split_at_checked(len)
}

#[inline]
pub fn constant<'de, E: Constant<T>, T>(
    expected: T,
    args: Args,
    input: &'de [u8],
    reader: &mut Reader<'de>,
) -> Filled<'de> {
    E::skip(expected, args, input, reader)
}

/// Fills the fields of a struct or a variant that has `sized`.
#[inline]
pub fn sized<'de, I: Int>(
    input: &'de [u8],
    reader: &mut Reader<'de>,
    fill: impl FnOnce(&'de [u8], &mut Reader<'de>) -> Filled<'de>,
) -> Filled<'de> {
    let (len, rest) = I::take_len(input, reader)?;
    reader.fill_sized(len, rest, fill)
}

/// Passes over the padding at the end of a struct or a variant.
#[inline]
#[must_use]
pub fn padding<'de>(offset: usize, align: usize, input: &'de [u8], reader: &Reader<'de>) -> Filled<'de> {
    in_place::padding(gap(offset, align), input, reader)
}
