//! What derived code calls to decode in place. The module `fill` has the rules.

use super::flags::Flags;
use crate::encoding::{Auto, DecodeAs, Int, Integer, length::LengthCodec};
pub use crate::fill::{Filled, overwrite};
use crate::{Decode, Reader};

#[inline]
#[must_use]
pub fn placeholder<'de, E: DecodeAs<'de, T>, T>() -> Option<T> {
    E::placeholder()
}

#[inline]
pub fn fill<'de, E: DecodeAs<'de, T>, T>(
    slot: &mut T,
    input: &'de [u8],
    reader: &mut Reader<'de>,
) -> Filled<'de> {
    E::__fill(slot, input, reader)
}

/// For a field with cases, whose placeholder may be that of another encoding.
#[inline]
pub fn fill_anew<'de, E: DecodeAs<'de, T>, T>(
    slot: &mut T,
    input: &'de [u8],
    reader: &mut Reader<'de>,
) -> Filled<'de> {
    crate::fill::placed::<E, T>(input, reader, |value| {
        overwrite(slot, value);
        Some(slot)
    })
}

/// For a variant that cannot be filled: the whole enum goes to the exact decoder.
#[cold]
pub fn fill_exactly<'de, E: DecodeAs<'de, T>, T>(
    slot: &mut T,
    input: &'de [u8],
    reader: &mut Reader<'de>,
) -> Filled<'de> {
    crate::fill::exactly(slot, input, reader, E::decode)
}

#[inline]
pub fn skip_number<'de, E: DecodeAs<'de, T>, T: PartialEq + Copy>(
    expected: T,
    input: &'de [u8],
    reader: &mut Reader<'de>,
) -> Filled<'de> {
    let mut found = expected;
    E::__fill(&mut found, input, reader).filter(|_| found == expected)
}

#[inline]
pub fn skip_name<'de, E: DecodeAs<'de, &'de [u8]>>(
    expected: &str,
    input: &'de [u8],
    reader: &mut Reader<'de>,
) -> Filled<'de> {
    let mut found: &[u8] = &[];
    let rest = E::__fill(&mut found, input, reader)?;
    // It may be the name in another letter case, which is for the exact decoder.
    (found == expected.as_bytes()).then_some(rest)
}

#[inline]
#[must_use]
pub fn take_number<I: Int>(input: &[u8]) -> Option<(i128, &[u8])> {
    I::take_int(input)
}

#[inline]
#[must_use]
pub fn take_name(input: &[u8]) -> Option<(&[u8], &[u8])> {
    let (len, rest) = Auto::take(input)?;
    rest.split_at_checked(len)
}

#[inline]
pub fn fill_flags<'de, I: Int, F: Flags<Bits: Integer> + Decode<'de>>(
    slot: &mut F,
    input: &'de [u8],
) -> Filled<'de> {
    let (bits, rest) = I::take_int(input)?;
    *slot = F::from_bits_retain(bits.try_into().ok()?);
    Some(rest)
}
