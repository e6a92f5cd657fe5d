//! What the exact decoder calls: one function for each step.

use core::cell::Cell;
use core::fmt::Display;

use super::check::FlagSet;
use super::constant::{Constant, Spelling};
use crate::encoding::bits::Partial;
use crate::encoding::int::{IntCodec, narrow};
use crate::encoding::oneof::Tag;
use crate::encoding::padding::gap;
use crate::encoding::sizes::Sizes;
use crate::encoding::{DecodeAs, Int, Order, in_place};
use crate::error::{Site, Step};
use crate::{Error, ErrorKind, Reader, Result};

#[must_use]
pub const fn min_size<'de, E: DecodeAs<'de, T, A>, T, A>() -> usize {
    E::MIN_SIZE
}

#[must_use]
pub const fn is_fixed<'de, E: DecodeAs<'de, T, A>, T, A>() -> bool {
    E::__IS_FIXED
}

#[must_use]
pub const fn bits<'de, E: DecodeAs<'de, T, A>, T, A>() -> Sizes {
    E::__BITS
}

/// The sizes of a struct or a variant that has `sized`, from those of its fields.
#[must_use]
pub const fn behind<I: Int>(fields: Sizes) -> Sizes {
    fields.behind(I::NUMBER)
}

#[must_use]
pub const fn min_bytes<I: Int>() -> usize {
    <I as IntCodec>::MIN_BYTES
}

/// Gives an error its place, and an offset unless it has a better one.
#[cold]
#[inline(never)]
#[must_use]
pub fn place(error: Error, offset: usize, site: Site) -> Error {
    error.at(offset).within(site)
}

/// Reads a field in the order `O`, of a type that was given the order `Outer`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn field<'de, E: DecodeAs<'de, T, A>, T, A, O: Order, Outer: Order>(
    args: A,
    reader: &mut Reader<'de>,
    site: Site,
) -> Result<T> {
    if const { Outer::IS_ASSEMBLING } {
        in_place::part::<E, T, A, O>(args, reader)
    } else {
        exact_field::<E, T, A, O>(args, reader, site)
    }
}

fn exact_field<'de, E: DecodeAs<'de, T, A>, T, A, O: Order>(
    args: A,
    reader: &mut Reader<'de>,
    site: Site,
) -> Result<T> {
    if reader.is_traced() {
        enter_field(reader, site);
    }
    match E::__decode::<O>(args, reader) {
        Ok(value) => {
            if reader.is_traced() {
                leave_field(reader);
            }
            Ok(value)
        }
        Err(error) => Err(fail_field(error, reader, site)),
    }
}

// The next three aren't generic, which saves compiling them for each type of field.

#[cold]
#[inline(never)]
fn enter_field(reader: &mut Reader<'_>, site: Site) {
    reader.enter_span(Step::Site(site));
}

#[cold]
#[inline(never)]
fn leave_field(reader: &mut Reader<'_>) {
    reader.leave_span(true);
}

/// Gives an error from a field's codec its place.
#[cold]
#[inline(never)]
fn fail_field(error: Error, reader: &mut Reader<'_>, site: Site) -> Error {
    reader.leave_span(false);
    place(reader.vouch_for(error), reader.position(), site)
}

/// Reads a field of the run `bits`. It may begin in the byte that an earlier one has taken, and its error then says so.
pub fn bit_field<'de, E: DecodeAs<'de, T, A>, T, A, O: Order, Outer: Order>(
    bits: &Cell<Partial>,
    args: A,
    reader: &mut Reader<'de>,
    site: Site,
) -> Result<T> {
    let (start, starts_in_byte) = (reader.position(), bits.get().taken > 0);
    field::<E, T, A, O, Outer>(args, reader, site).map_err(|error| {
        let is_first = error.offset().is_some_and(|offset| offset == start) || error.is_of_one_field();
        let is_earlier = starts_in_byte && is_first && error.kind() != ErrorKind::UnexpectedEnd;
        if is_earlier { error.unplaced().at(start - 1) } else { error }
    })
}

/// Whether a `trailing` field is there. It is an error while a stream cannot tell yet.
#[inline]
pub fn has_trailing(reader: &mut Reader<'_>) -> Result<bool> {
    reader.has_trailing(reader.rest).ok_or_else(|| reader.unexpected_end(1))
}

/// Reads the fields of a struct or a variant that has `sized`. Their errors have its name already.
#[inline]
pub fn sized<'de, I: Int, O: Order, T>(
    reader: &mut Reader<'de>,
    site: Site,
    read: impl FnOnce(&mut Reader<'de>) -> Result<T>,
) -> Result<T> {
    let mut is_in_field = false;
    let value = I::read_len::<O>(reader)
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
pub fn flags<F: FlagSet, O: Order>(form: impl Tag, reader: &mut Reader<'_>, site: Site) -> Result<F> {
    let start = reader.position();
    let read = form.read::<O>(reader).and_then(narrow).map(F::from_number).and_then(|flags| {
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
pub fn number_tag<O: Order>(form: impl Tag, reader: &mut Reader<'_>, site: Site) -> Result<i128> {
    match form.read::<O>(reader) {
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
pub fn constant<E: Constant<T, A>, T, A, O: Order>(
    expected: T,
    spelling: Spelling,
    args: A,
    reader: &mut Reader<'_>,
    site: Site,
) -> Result<()> {
    let start = reader.position();
    E::read::<O>(expected, spelling, args, reader).map_err(|error| place(error, start, site))
}
