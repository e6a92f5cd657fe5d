//! What the exact decoder calls: one function for each step.

use core::fmt::Display;

use super::check::FlagSet;
use super::constant::{Constant, Spelling};
use crate::encoding::int::narrow;
use crate::encoding::oneof::TagCodec;
use crate::encoding::padding::gap;
use crate::encoding::{Args, DecodeAs, Int};
use crate::error::Site;
use crate::read::edge::Reliance;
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

/// Gives an error from a field's codec its place.
#[cold]
#[inline(never)]
fn place_field(error: Error, reader: &Reader<'_>, site: Site) -> Error {
    place(reader.vouch_for(error), reader.position(), site)
}

/// It isn't inlined, so it takes no `Args`: they would be tested at run time.
pub fn field<'de, E: DecodeAs<'de, T>, T>(reader: &mut Reader<'de>, site: Site) -> Result<T> {
    match traced!(reader, crate::error::Step::Site(site), E::decode(reader)) {
        Ok(value) => Ok(value),
        Err(error) => Err(place_field(error, reader, site)),
    }
}

pub fn field_with<'de, E: DecodeAs<'de, T>, T>(
    args: Args,
    reader: &mut Reader<'de>,
    site: Site,
) -> Result<T> {
    let (start, starts_in_byte) =
        (reader.position(), args.values().bits.is_some_and(|bits| bits.get().taken > 0));
    traced!(reader, crate::error::Step::Site(site), E::__decode_part(args, reader)).map_err(|error| {
        // A bit field may begin in the byte that an earlier one has taken.
        let is_earlier = starts_in_byte && error.kind() != ErrorKind::UnexpectedEnd;
        place_field(if is_earlier { error.unplaced().at(start - 1) } else { error }, reader, site)
    })
}

/// Whether a `trailing` field is there, for both decoders.
#[inline]
pub fn has_input(rest: &[u8], reader: &mut Reader<'_>) -> bool {
    if rest.is_empty() {
        reader.rely_on(Reliance::NextByte);
    }
    !rest.is_empty()
}

/// Reads the fields of a struct or a variant that has `sized`. Their errors have its name already.
#[inline]
pub fn sized<'de, I: Int, T>(
    reader: &mut Reader<'de>,
    site: Site,
    read: impl FnOnce(&mut Reader<'de>) -> Result<T>,
) -> Result<T> {
    let mut is_in_field = false;
    let value = I::read_len(reader)
        .and_then(|len| reader.read_sized(len, |reader| read(reader).inspect_err(|_| is_in_field = true)));
    value.map_err(|error| if is_in_field { error } else { place(error, reader.position(), site) })
}

/// Reads the padding at the end of a struct or a variant.
#[inline]
pub fn padding(offset: usize, align: usize, reader: &mut Reader<'_>, site: Site) -> Result<()> {
    reader.read_padding(gap(offset, align)).map_err(|error| error.within(site))
}

/// Turns what a `validate` function said of the value at `start` into a result.
#[inline]
pub fn validated<E: Display>(verdict: Result<(), E>, start: usize, site: Site) -> Result<()> {
    verdict.map_err(|reason| place(Error::new(ErrorKind::Invalid, reason), start, site))
}

#[inline]
pub fn flags<I: TagCodec, F: FlagSet>(args: Args, reader: &mut Reader<'_>, site: Site) -> Result<F> {
    let start = reader.position();
    let read = I::read_tag(args, reader).and_then(narrow).map(F::from_number).and_then(|flags| {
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
pub fn number_tag<I: TagCodec>(args: Args, reader: &mut Reader<'_>, site: Site) -> Result<i128> {
    match I::read_tag(args, reader) {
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

#[inline]
pub fn constant<E: Constant<T>, T>(
    expected: T,
    spelling: Spelling,
    args: Args,
    reader: &mut Reader<'_>,
    site: Site,
) -> Result<()> {
    let start = reader.position();
    E::read(expected, spelling, args, reader).map_err(|error| place(error, start, site))
}
