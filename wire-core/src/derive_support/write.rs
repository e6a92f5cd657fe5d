//! What the encoder calls: one function for each step.

use alloc::vec::Vec;

use super::check::FlagSet;
use super::constant::Constant;
use crate::encoding::oneof::TagCodec;
use crate::encoding::padding::gap;
use crate::encoding::verbatim::Verbatim;
use crate::encoding::{Args, EncodeAs, Int, Plain};
use crate::error::{ByteCount, Site};
use crate::write::buffer::HEADROOM;
use crate::write::cursor;
use crate::write::end::{self, End, Stop};
use crate::{Encode, Error, ErrorKind, Result, Writer};

/// The body of a derived `Encode::encode`.
#[cfg_attr(debug_assertions, inline)]
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn whole<T: Encode>(value: &T, writer: &mut Writer<'_>) -> Result<()> {
    end::whole::<Plain, T>(value, Args::NONE, writer)
}

#[inline]
#[must_use]
pub fn verbatim<E: EncodeAs<T>, T>() -> Option<Verbatim<T>> {
    E::__verbatim()
}

/// Makes room for so many small fields at once, so that the compiler can drop the check before each.
#[inline]
pub fn reserve<const FIELDS: usize>(writer: &mut Writer<'_>) {
    writer.cursor.reserve(const { if 8 * FIELDS + 16 < HEADROOM { 8 * FIELDS + 16 } else { HEADROOM } });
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

#[cfg_attr(debug_assertions, inline)]
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn constant<E: Constant<T>, T>(
    value: T,
    args: Args,
    writer: &mut Writer<'_>,
    end: &mut End,
    site: Site,
) -> Result<()> {
    match E::write(value, args, writer, end) {
        Ok(()) => Ok(()),
        Err(error) => Err(error.within(site)),
    }
}

/// Writes the fields of a struct or a variant that has `sized`. Their errors have its name already.
#[inline]
pub fn sized<I: Int>(
    writer: &mut Writer<'_>,
    site: Site,
    write: impl FnOnce(&mut Writer<'_>, &mut End) -> Result<()>,
) -> Result<()> {
    let (mut is_in_field, mut end) = (true, End::ANYWHERE);
    let written = writer.write_sized::<I>(|writer| {
        write(writer, &mut end)?;
        end.check(|| writer.position()).inspect(|()| is_in_field = false)
    });
    written.map_err(|error| if is_in_field { error } else { error.within(site) })
}

/// Writes the padding at the end of a struct or a variant.
#[inline]
pub fn padding(offset: usize, align: usize, writer: &mut Writer<'_>) {
    writer.write_zeros(gap(offset, align));
}

/// Checks that a field which was written at `position` has the size that its `size` says.
#[inline]
pub fn has_size(written: usize, said: usize, position: usize, site: Site) -> Result<()> {
    #[cold]
    fn differs(written: usize, said: usize) -> Error {
        let message = format_args!("the value takes {}, but its `size` says {said}", ByteCount(written));
        Error::new(ErrorKind::Invalid, message)
    }

    if written == said { Ok(()) } else { Err(differs(written, said).at(position).within(site)) }
}

/// Writes a `trailing` field with `write`, unless it cannot be written and a reader gets the same value from its
/// absence.
///
/// That is so for what was decoded from an input that ended before the field: its default need not fit its `count`,
/// and an earlier field may have ended the output. `default` gives `None` if the type has no default to compare with.
#[inline]
pub fn trailing<E: EncodeAs<T>, T>(
    value: &T,
    (default, are_equal): (impl Fn() -> Option<T>, fn(&T, &T) -> bool),
    write: impl FnOnce(&mut Writer<'_>, &mut End) -> Result<()>,
    writer: &mut Writer<'_>,
    end: &mut End,
    site: Site,
) -> Result<()> {
    let is_default =
        |writer: &Writer<'_>| default().map(|default| are_alike::<E, T>(value, &default, are_equal, writer));
    let (start, before) = (writer.position(), *end);
    let written = write(writer, end);
    if (written.is_err() || before.is_reached()) && is_default(writer) == Some(true) {
        writer.cursor.truncate(start);
        *end = before;
        end.stop_at(start, Stop::LeftOut, Some(site));
        return Ok(());
    }
    written?;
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
/// `are_equal` decides if `b` cannot be written by itself, as when it needs a context.
#[cold]
pub fn are_alike<E: EncodeAs<T>, T>(
    a: &T,
    b: &T,
    are_equal: fn(&T, &T) -> bool,
    writer: &Writer<'_>,
) -> bool {
    let bytes_of = |value| {
        let mut bytes = Vec::new();
        let written =
            cursor::append(&mut bytes, writer.cursor.output.settings, |writer| E::encode(value, writer));
        written.ok().map(|()| bytes)
    };
    bytes_of(b).map_or_else(|| are_equal(a, b), |b| bytes_of(a) == Some(b))
}

/// Whether a `lossless` field that the version lacks may be left out all the same.
#[inline]
#[must_use]
pub fn is_lossy(writer: &Writer<'_>) -> bool {
    writer.is_lossy()
}

/// The error for a value that its `when` leaves out.
#[cold]
#[must_use]
pub fn not_written(condition: &str, site: Site) -> Error {
    let message = format_args!("the field has a value, but is written only when `{condition}`");
    Error::new(ErrorKind::Invalid, message).within(site)
}

#[inline]
pub fn flags<I: TagCodec, F: FlagSet>(
    flags: &F,
    args: Args,
    writer: &mut Writer<'_>,
    site: Site,
) -> Result<()> {
    I::write_tag(flags.number(), args, writer).map_err(|error| error.within(site))
}

#[cfg_attr(debug_assertions, inline)]
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn number_tag<I: TagCodec>(tag: i128, args: Args, writer: &mut Writer<'_>, site: Site) -> Result<()> {
    match I::write_tag(tag, args, writer) {
        Ok(()) => Ok(()),
        Err(error) => Err(error.within(site)),
    }
}

#[inline]
pub fn name_tag(name: &str, writer: &mut Writer<'_>) -> Result<()> {
    name.encode(writer)
}
