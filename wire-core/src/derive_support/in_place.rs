//! What the in-place decoder calls: one function for each step. `read::in_place` has its rules.

use core::mem::ManuallyDrop;

use super::check::FlagSet;
use crate::encoding::length::LengthCodec;
use crate::encoding::{Args, Auto, DecodeAs, Int};
use crate::read::in_place;
pub use crate::read::in_place::{Asker, Filled, overwrite};
use crate::{Decode, Reader};

#[inline]
#[must_use]
pub fn placeholder<'de, E: DecodeAs<'de, T>, T>(asker: Asker) -> Option<T> {
    E::__placeholder(asker)
}

#[inline]
pub fn field<'de, E: DecodeAs<'de, T>, T>(
    slot: &mut T,
    args: Args,
    input: &'de [u8],
    reader: &mut Reader<'de>,
) -> Filled<'de> {
    E::__fill(slot, args, input, reader)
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
pub fn set_variant<'de, T: Decode<'de>>(slot: &mut T, variant: T) {
    let owns_nothing = ManuallyDrop::new(T::__placeholder(Asker::User)).is_some();
    if owns_nothing { overwrite(slot, variant) } else { *slot = variant }
}

/// Hands a whole enum, from its tag on, to the exact decoder.
#[cold]
pub fn exactly<'de, E: DecodeAs<'de, T>, T>(
    slot: &mut T,
    input: &'de [u8],
    reader: &mut Reader<'de>,
) -> Filled<'de> {
    in_place::exactly(slot, input, reader, E::decode)
}

#[inline]
pub fn flags<'de, I: Int, F: FlagSet>(slot: &mut F, input: &'de [u8]) -> Filled<'de> {
    let (bits, rest) = I::take_int(input)?;
    *slot = F::from_number(bits.try_into().ok()?);
    Some(rest)
}

#[inline]
#[must_use]
pub fn number_tag<I: Int>(input: &[u8]) -> Option<(i128, &[u8])> {
    I::take_int(input)
}

#[inline]
#[must_use]
pub fn name_tag(input: &[u8]) -> Option<(&[u8], &[u8])> {
    let (len, rest) = Auto::take(Args::NONE, input)?;
    rest.split_at_checked(len)
}

#[inline]
pub fn number_constant<'de, E: DecodeAs<'de, T>, T: PartialEq + Copy>(
    expected: T,
    input: &'de [u8],
    reader: &mut Reader<'de>,
) -> Filled<'de> {
    let mut found = expected;
    E::__fill(&mut found, Args::NONE, input, reader).filter(|_| found == expected)
}

/// A name in another letter case is left to the exact decoder.
#[inline]
pub fn name_constant<'de, E: DecodeAs<'de, &'de [u8]>>(
    expected: &str,
    input: &'de [u8],
    reader: &mut Reader<'de>,
) -> Filled<'de> {
    let mut found: &[u8] = &[];
    E::__fill(&mut found, Args::NONE, input, reader).filter(|_| found == expected.as_bytes())
}
