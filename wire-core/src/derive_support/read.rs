//! What the exact decoder calls: one function for each step.

use core::fmt::Display;

use super::check::FlagSet;
use crate::encoding::int::narrow;
use crate::encoding::{Args, DecodeAs, Int, Integer};
use crate::error::Site;
use crate::quote::{Numeral, Quoted};
use crate::read::trace::traced;
use crate::{Error, ErrorKind, Reader, Result};

#[must_use]
pub const fn min_size<'de, E: DecodeAs<'de, T>, T>() -> usize {
    E::MIN_SIZE
}

#[must_use]
pub const fn is_fixed<'de, E: DecodeAs<'de, T>, T>() -> bool {
    E::__IS_FIXED
}

/// Gives an error its place, and an offset unless it has a better one.
#[cold]
#[inline(never)]
#[must_use]
pub fn place(error: Error, offset: usize, site: Site) -> Error {
    error.at(offset).within(site)
}

/// It isn't inlined, so it takes no `Args`: they would be tested at run time.
pub fn field<'de, E: DecodeAs<'de, T>, T>(reader: &mut Reader<'de>, site: Site) -> Result<T> {
    match traced!(reader, crate::error::Step::Site(site), E::decode(reader)) {
        Ok(value) => Ok(value),
        Err(error) => Err(place(error, reader.position(), site)),
    }
}

pub fn field_with<'de, E: DecodeAs<'de, T>, T>(
    args: Args,
    reader: &mut Reader<'de>,
    site: Site,
) -> Result<T> {
    traced!(reader, crate::error::Step::Site(site), E::__decode_part(args, reader))
        .map_err(|error| place(error, reader.position(), site))
}

/// Turns what a `validate` function said of the value at `start` into a result.
#[inline]
pub fn validated<E: Display>(verdict: Result<(), E>, start: usize, site: Site) -> Result<()> {
    verdict.map_err(|reason| place(Error::new(ErrorKind::Invalid, reason), start, site))
}

#[inline]
pub fn flags<I: Int, F: FlagSet>(reader: &mut Reader<'_>, site: Site) -> Result<F> {
    let start = reader.position();
    let read = I::read_int(reader).and_then(narrow).map(F::from_number).and_then(|flags| {
        let unknown = flags.unknown_bits();
        if unknown != 0 {
            reader.tolerate(
                start,
                ErrorKind::UnknownValue,
                format_args!("unknown flag bits {unknown:#x}"),
            )?;
        }
        Ok(flags)
    });
    read.map_err(|error| place(error, start, site))
}

#[inline]
pub fn number_tag<I: Int>(reader: &mut Reader<'_>, site: Site) -> Result<i128> {
    match I::read_int(reader) {
        Ok(tag) => Ok(tag),
        Err(error) => Err(error.within(site)),
    }
}

#[inline]
pub fn name_tag<'de>(reader: &mut Reader<'de>, site: Site) -> Result<&'de [u8]> {
    match reader.read() {
        Ok(name) => Ok(name),
        Err(error) => Err(error.within(site)),
    }
}

/// Checks a `magic` number, which was written with so many `hex_digits`, or with none in decimal.
#[inline]
pub fn number_constant<'de, E: DecodeAs<'de, T>, T: Integer + PartialEq>(
    expected: T,
    hex_digits: u8,
    reader: &mut Reader<'de>,
    site: Site,
) -> Result<()> {
    let start = reader.position();
    let numeral = |number: T| Numeral { number: number.to_i128(), hex_digits };
    match E::decode(reader) {
        Ok(found) if found == expected => Ok(()),
        Ok(found) => Err(mismatch(numeral(expected), numeral(found), start, site)),
        Err(error) => Err(place(error, start, site)),
    }
}

#[inline]
pub fn bytes_constant(expected: &[u8], reader: &mut Reader<'_>, site: Site) -> Result<()> {
    let start = reader.position();
    match reader.read_bytes(expected.len()) {
        Ok(found) if found == expected => Ok(()),
        Ok(found) => Err(mismatch(Quoted::Bytes(expected), Quoted::Bytes(found), start, site)),
        Err(error) => Err(place(error, start, site)),
    }
}

pub fn name_constant<'de, E: DecodeAs<'de, &'de [u8]>>(
    expected: &str,
    ignore_case: bool,
    reader: &mut Reader<'de>,
    site: Site,
) -> Result<()> {
    let (start, expected) = (reader.position(), expected.as_bytes());
    match E::decode(reader) {
        Ok(found) if found == expected => Ok(()),
        Ok(found) if ignore_case && found.eq_ignore_ascii_case(expected) => {
            other_case(found, reader, start, site)
        }
        Ok(found) => Err(mismatch(Quoted::Bytes(expected), Quoted::Bytes(found), start, site)),
        Err(error) => Err(place(error, start, site)),
    }
}

#[cold]
fn mismatch(expected: impl Display, found: impl Display, start: usize, site: Site) -> Error {
    let message = format_args!("expected the constant {expected}, found {found}");
    place(Error::new(ErrorKind::BadMagic, message), start, site)
}

/// Tolerates a name in another letter case, except in strict mode.
pub(super) fn other_case(found: &[u8], reader: &Reader<'_>, start: usize, site: Site) -> Result<()> {
    let name = Quoted::Bytes(found);
    let message = format_args!("the name {name} is in another letter case");
    reader.tolerate(start, ErrorKind::NotCanonical, message).map_err(|error| error.within(site))
}
