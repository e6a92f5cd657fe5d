//! What the three codecs call for `origin`, and for the fields that depend on an `at`.

use core::ops::Range;

use super::derived::{FilledIn, covered};
use super::read::place;
use crate::encoding::in_place::{self, Filled};
use crate::encoding::padding::gap;
pub use crate::encoding::targets::Whereabouts;
use crate::error::Site;
use crate::read::trace::Note;
use crate::write::Findings;
use crate::write::layout::{Image, Purpose};
use crate::write::targets::FindLast;
pub use crate::write::targets::Origin;
use crate::{Error, ErrorKind, Reader, Result, Writer};

/// Reads the fields of a type with `origin`, and goes on after their targets. Their errors have its name already.
#[inline]
pub fn read_origin<'de, T>(
    origin: Origin,
    reader: &mut Reader<'de>,
    site: Site,
    read: impl FnOnce(&mut Reader<'de>) -> Result<T>,
) -> Result<T> {
    let (input, start) = (reader.rest, reader.position());
    let outer = reader.open_scope(input);
    let mut is_in_field = false;
    let read = |reader: &mut Reader<'de>| read(reader).inspect_err(|_| is_in_field = true);
    let value = match origin.find_last {
        Some(find) => find_last(find, reader)
            .and_then(|offset| reader.read_target(offset, start, read))
            .map(|(value, _)| value),
        None => read(reader),
    };
    let value = value.and_then(|value| {
        if origin.takes_rest {
            reader.reach_the_end();
        }
        let rest = reader.after_targets(reader.rest);
        reader.note(Note::End(start + input.len() - rest.len()));
        reader.rest = rest;
        reader.read_padding(final_gap(origin, input, rest, reader)).map(|()| value)
    });
    reader.scope = outer;
    value.map_err(|error| if is_in_field { error } else { place(error, start, site) })
}

fn find_last(find: FindLast, reader: &mut Reader<'_>) -> Result<usize> {
    let found = find(reader.rest());
    match reader.aim(found.unwrap_or(usize::MAX)) {
        usize::MAX => Err(Error::new(ErrorKind::BadMagic, "the function of `last` doesn't find the fields")),
        offset => Ok(offset),
    }
}

/// The padding after the targets. A value that takes all of its input has taken that too.
#[inline]
fn final_gap(origin: Origin, input: &[u8], rest: &[u8], reader: &Reader<'_>) -> usize {
    if reader.scope.takes_rest { 0 } else { gap(input.len() - rest.len(), origin.align) }
}

/// [`read_origin`] for the in-place decoder.
#[inline]
pub fn fill_origin<'de>(
    origin: Origin,
    input: &'de [u8],
    reader: &mut Reader<'de>,
    fill: impl FnOnce(&'de [u8], &mut Reader<'de>) -> Filled<'de>,
) -> Filled<'de> {
    let outer = reader.open_scope(input);
    if origin.takes_rest {
        reader.reach_the_end();
    }
    let after_fields = match origin.find_last {
        Some(find) => find(input).and_then(|offset| reader.fill_target(offset, fill)).map(|_| input),
        None => fill(input, reader),
    };
    let rest = after_fields.map(|rest| reader.after_targets(rest));
    let padding = rest.map(|rest| final_gap(origin, input, rest, reader));
    reader.scope = outer;
    in_place::padding(padding?, rest?, reader)
}

/// Writes the fields of a type with `origin`, and their targets. The fields' errors have its name already.
#[inline]
pub fn write_origin(
    origin: Origin,
    writer: &mut Writer<'_>,
    found: Findings<'_>,
    site: Site,
    write: impl Fn(&mut Writer<'_>, Findings<'_>) -> Result<()>,
) -> Result<()> {
    let mut is_in_field = false;
    let written = writer.write_origin(origin, found, &mut |writer, found| {
        let written = write(writer, found);
        is_in_field = written.is_err();
        written
    });
    written.map_err(|error| if is_in_field { error } else { error.within(site) })
}

/// Whether some offset isn't known yet, so that the value will be written again.
#[inline]
#[must_use]
pub fn is_measuring(writer: &Writer<'_>) -> bool {
    writer.is_measuring()
}

/// Checks that the `at` of a field, which is at `position`, leads to where the encoder has put its target.
#[inline]
pub fn is_at(target: &Whereabouts, said: usize, position: usize, site: Site) -> Result<()> {
    #[cold]
    fn differs(offset: usize, said: usize) -> Error {
        let message = format_args!("the target is written at offset {offset}, but its `at` says {said}");
        Error::new(ErrorKind::Invalid, message)
    }

    if target.offset() == said { Ok(()) } else { Err(place(differs(target.offset(), said), position, site)) }
}

/// The bytes of a target that has been read, for a checksum.
#[inline]
#[must_use]
pub fn bytes<'de>(target: &Whereabouts, reader: &Reader<'de>) -> &'de [u8] {
    reader.target_bytes(target.offset(), target.size())
}

/// Runs `sum` on the bytes of a target that has been written.
pub fn written_sum<T>(
    target: &Whereabouts,
    writer: &Writer<'_>,
    sum: impl FnOnce(&[u8]) -> Result<T>,
) -> Result<T> {
    match target.0.get().block {
        Some(block) => writer.layout(|layout| sum(layout.bytes_of(block)))?,
        None => sum(&[]),
    }
}

/// Runs `sum` on the bytes of a `checksum(.., origin)`. Its `own` bytes count from where `body` was left.
pub fn origin_sum<T>(
    body: &[u8],
    own: Range<usize>,
    reader: &mut Reader<'_>,
    sum: impl FnOnce(&[u8]) -> Result<T>,
) -> Result<T> {
    let offset = reader.offset_in_scope(body)? + own.start;
    let bytes = reader.scope_bytes()?;
    covered(bytes, 0..bytes.len(), offset..offset + own.len(), sum)
}

/// [`origin_sum`] for the encoder, where `own` counts from the position `base`. It takes the bytes of the last pass, so
/// the checksum is zero until there are any.
pub fn written_origin_sum<T: FilledIn>(
    base: usize,
    own: Range<usize>,
    writer: &Writer<'_>,
    sum: impl FnOnce(&[u8]) -> Result<T>,
) -> Result<T> {
    writer.layout(|layout| layout.takes_rest = true)?;
    match writer.scopes().image_at(base + own.start, Purpose::Checksum(own.len()))? {
        Some(Image { bytes, offset, .. }) => covered(&bytes, 0..bytes.len(), offset..offset + own.len(), sum),
        None => Ok(T::ZERO),
    }
}
