//! What the encoder calls: one function for each step.

use super::check::FlagSet;
use super::constant::Constant;
use crate::encoding::cells::Cells;
use crate::encoding::oneof::Tag;
use crate::encoding::padding::gap;
use crate::encoding::prefix::write_sized;
use crate::encoding::{EncodeAs, Int, Order};
use crate::error::{ByteCount, Site};
use crate::write::Findings;
use crate::write::buffer::HEADROOM;
use crate::write::end::Stop;
use crate::{Encode, Error, ErrorKind, Result, Writer};

#[inline]
#[must_use]
pub fn cells<E: EncodeAs<T, A>, T, A, O: Order>() -> Option<Cells<T>> {
    E::__cells::<O>()
}

/// Writes the default of a `trailing` field, for the schema.
pub fn alone<E: EncodeAs<T, A>, T, A, O: Order>(value: &T, args: A, writer: &mut Writer<'_>) -> Result<()> {
    Findings::apart(|found| E::__encode::<O>(value, args, writer, found))
}

/// Makes room for so many small fields at once, so that the compiler can drop the check before each.
#[inline]
pub fn reserve<const FIELDS: usize>(writer: &mut Writer<'_>) {
    writer.cursor.reserve(const { if 8 * FIELDS + 16 < HEADROOM { 8 * FIELDS + 16 } else { HEADROOM } });
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn field<E: EncodeAs<T, A>, T, A, O: Order>(
    value: &T,
    args: A,
    writer: &mut Writer<'_>,
    found: Findings<'_>,
    site: Site,
) -> Result<()> {
    match E::__encode::<O>(value, args, writer, found) {
        Ok(()) => Ok(()),
        Err(error) => Err(error.within(site)),
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn constant<E: Constant<T, A>, T, A, O: Order>(
    value: T,
    args: A,
    writer: &mut Writer<'_>,
    found: Findings<'_>,
    site: Site,
) -> Result<()> {
    match E::write::<O>(value, args, writer, found) {
        Ok(()) => Ok(()),
        Err(error) => Err(error.within(site)),
    }
}

/// Writes the fields of a struct or a variant that has `sized`. Their errors have its name already.
#[inline]
pub fn sized<I: Int, O: Order>(
    writer: &mut Writer<'_>,
    found: Findings<'_>,
    site: Site,
    write: impl FnOnce(&mut Writer<'_>, Findings<'_>) -> Result<()>,
) -> Result<()> {
    let mut is_in_field = true;
    let written = write_sized::<I, O>(writer, |writer| {
        found.framed(writer, write)?;
        is_in_field = false;
        Ok(())
    });
    written.map_err(|error| if is_in_field { error } else { error.within(site) })
}

/// Names the `rest` field that was just written as the one that stopped the output.
#[inline]
pub fn blame(found: Findings<'_>, site: Site) {
    found.note_end(|end| end.blame(site));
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
/// absence. Returns whether it was written.
///
/// That is so for what was decoded from an input that ended before the field: its default need not fit its `count`,
/// and an earlier field may have ended the output.
#[inline]
pub fn trailing(
    is_default: impl Fn() -> bool,
    write: impl FnOnce(&mut Writer<'_>, Findings<'_>) -> Result<()>,
    writer: &mut Writer<'_>,
    found: Findings<'_>,
    site: Site,
) -> Result<bool> {
    let (start, end, changes) = (writer.position(), found.end.get(), found.changes.get());
    let written = write(writer, found);
    if (written.is_err() || end.is_reached()) && is_default() {
        writer.cursor.truncate(start);
        found.end.set(end);
        found.changes.set(changes);
        found.note_end(|end| end.stop_at(start, Stop::LeftOut, Some(site)));
        return Ok(false);
    }
    written?;
    if writer.position() == start && !is_default() {
        found.note_end(|end| end.need_more_after(start, Some(site)));
    }
    Ok(true)
}

/// Ends the output at a `trailing` field that has `some` and is `None`.
#[inline]
pub fn trailing_none(writer: &Writer<'_>, found: Findings<'_>, site: Site) {
    found.note_end(|end| end.stop_at(writer.position(), Stop::None, Some(site)));
}

/// The error for a value that its `when` leaves out.
#[cold]
#[must_use]
pub fn not_written(condition: &str, site: Site) -> Error {
    let message = format_args!("the field has a value, but is written only when `{condition}`");
    Error::new(ErrorKind::Invalid, message).within(site)
}

#[inline]
pub fn flags<F: FlagSet, O: Order>(
    flags: &F,
    form: impl Tag,
    writer: &mut Writer<'_>,
    site: Site,
) -> Result<()> {
    form.write::<O>(flags.number(), writer).map_err(|error| error.within(site))
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn number_tag<O: Order>(tag: i128, form: impl Tag, writer: &mut Writer<'_>, site: Site) -> Result<()> {
    match form.write::<O>(tag, writer) {
        Ok(()) => Ok(()),
        Err(error) => Err(error.within(site)),
    }
}

#[inline]
pub fn name_tag(name: &str, writer: &mut Writer<'_>) -> Result<()> {
    name.encode(writer)
}
