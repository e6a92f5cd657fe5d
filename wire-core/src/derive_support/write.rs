//! What the encoder calls: one function for each step.

use alloc::vec::Vec;

use super::check::FlagSet;
use crate::encoding::{Args, EncodeAs, Int, Plain};
use crate::error::Site;
use crate::write::cursor;
use crate::write::end::{self, End, Stop};
use crate::{Encode, Error, ErrorKind, Result, Writer};

/// The body of a derived `Encode::encode`.
#[cfg_attr(debug_assertions, inline)]
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn whole<T: Encode>(value: &T, writer: &mut Writer<'_>) -> Result<()> {
    end::whole::<Plain, T>(value, Args::NONE, writer)
}

/// Makes room for so many small fields at once, so that the compiler can drop the check before each.
#[inline]
pub fn reserve<const FIELDS: usize>(writer: &mut Writer<'_>) {
    writer.cursor.reserve(const { if FIELDS < 32 { 8 * FIELDS + 16 } else { 272 } });
}

#[cfg_attr(debug_assertions, inline)]
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn field<E: EncodeAs<T>, T>(
    value: &T,
    args: Args,
    writer: &mut Writer<'_>,
    end: &mut End,
    site: Site,
) -> Result<()> {
    match E::__encode_part(value, args, writer, end) {
        Ok(()) => Ok(()),
        Err(error) => Err(error.within(site)),
    }
}

/// Writes a `trailing` field, unless it cannot be written and a reader gets the same value from its absence.
///
/// That is so for what was decoded from an input that ended before the field: its default need not fit its `count`,
/// and an earlier field may have ended the output. `default` gives `None` if the type has no default to compare with.
#[inline]
pub fn trailing<E: EncodeAs<T>, T>(
    value: &T,
    default: impl Fn() -> Option<T>,
    args: Result<Args>,
    writer: &mut Writer<'_>,
    end: &mut End,
    site: Site,
) -> Result<()> {
    let is_default =
        |writer: &Writer<'_>| default().map(|default| are_alike::<E, T>(value, &default, writer));
    let (start, before) = (writer.position(), *end);
    let written = args.and_then(|args| E::__encode_part(value, args, writer, end));
    if (written.is_err() || before.is_reached()) && is_default(writer) == Some(true) {
        writer.cursor.edit_from(start, |_| 0);
        *end = before;
        end.stop_at(start, Stop::LeftOut, Some(site));
        return Ok(());
    }
    written.map_err(|error| error.within(site))?;
    if writer.position() == start && is_default(writer) == Some(false) {
        end.need_more_after(start, Some(site));
    }
    Ok(())
}

/// Ends the output at a `trailing` field that has `some` and is `None`.
#[inline]
pub fn trailing_none(writer: &Writer<'_>, end: &mut End, site: Site) {
    end.stop_at(writer.position(), Stop::None, Some(site));
}

/// Whether two values have the same bytes. It stands in for `PartialEq`, which a field's type need not have.
#[cold]
pub fn are_alike<E: EncodeAs<T>, T>(a: &T, b: &T, writer: &Writer<'_>) -> bool {
    let bytes_of = |value| {
        let mut bytes = Vec::new();
        let written =
            cursor::append(&mut bytes, writer.cursor.output.version, |writer| E::encode(value, writer));
        written.ok().map(|()| bytes)
    };
    bytes_of(b).is_some_and(|b| bytes_of(a) == Some(b))
}

/// The error for a value that its `when` leaves out.
#[cold]
#[must_use]
pub fn not_written(condition: &str, site: Site) -> Error {
    let message = format_args!("the field has a value, but is written only when `{condition}`");
    Error::new(ErrorKind::Invalid, message).within(site)
}

#[inline]
pub fn flags<I: Int, F: FlagSet>(flags: &F, writer: &mut Writer<'_>, site: Site) -> Result<()> {
    I::write_int(flags.number(), writer).map_err(|error| error.within(site))
}

#[cfg_attr(debug_assertions, inline)]
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn number_tag<I: Int>(tag: i128, writer: &mut Writer<'_>, site: Site) -> Result<()> {
    match I::write_int(tag, writer) {
        Ok(()) => Ok(()),
        Err(error) => Err(error.within(site)),
    }
}

#[inline]
pub fn name_tag(name: &str, writer: &mut Writer<'_>) -> Result<()> {
    name.encode(writer)
}
