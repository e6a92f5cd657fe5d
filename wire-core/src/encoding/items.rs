//! The loops over a list's items, which hold the limits.

use alloc::vec::Vec;

use super::length::over_max;
use super::{Args, DecodeAs, EncodeAs, Length};
use crate::error::ByteCount;
use crate::read::trace::traced;
use crate::write::End;
use crate::{Error, ErrorKind, Reader, Result, Writer};

#[inline]
pub(crate) fn encode_each<E: EncodeAs<T> + ?Sized, T>(
    values: &[T],
    writer: &mut Writer<'_>,
    end: &mut End,
) -> Result<()> {
    for (index, value) in values.iter().enumerate() {
        if let Err(error) = E::__encode_part(value, Args::NONE, writer, end) {
            return Err(error.within_item(index));
        }
    }
    Ok(())
}

/// Runs `write` for the last item of a list. If the list has no count, an item with no bytes would be lost there.
#[inline]
pub(super) fn encode_last<L: Length>(
    writer: &mut Writer<'_>,
    end: &mut End,
    write: impl FnOnce(&mut Writer<'_>, &mut End) -> Result<()>,
) -> Result<()> {
    let start = writer.position();
    write(writer, end)?;
    if L::IS_REST && writer.position() == start {
        end.need_more_after(start, None);
    }
    Ok(())
}

/// Reads the item at `index`.
#[inline]
pub(super) fn decode_item<'de, E: DecodeAs<'de, T> + ?Sized, T>(
    index: usize,
    reader: &mut Reader<'de>,
) -> Result<T> {
    match traced!(reader, crate::error::Step::Item(index), E::decode(reader)) {
        Ok(item) => Ok(item),
        Err(error) => Err(error.within_item(index)),
    }
}

/// Reads the item at `index`, which takes its field's arguments.
#[inline]
pub(super) fn decode_item_with<'de, E: DecodeAs<'de, T> + ?Sized, T>(
    index: usize,
    args: Args,
    reader: &mut Reader<'de>,
) -> Result<T> {
    traced!(reader, crate::error::Step::Item(index), E::__decode_part(args, reader))
        .map_err(|error| error.within_item(index))
}

/// Reads a length, then that many items.
#[inline]
pub(super) fn decode_vec<'de, L: Length, E: DecodeAs<'de, T>, T>(
    args: Args,
    reader: &mut Reader<'de>,
) -> Result<Vec<T>> {
    let count = if L::IS_REST { count_in::<L, E, T>(reader.rest) } else { Some(L::read(args, reader)?) };
    match count {
        Some(0) => Ok(Vec::new()),
        Some(count) => E::__decode_items(count, reader),
        None => decode_growing::<E, T>(None, L::MAX, reader),
    }
}

/// How many items a `rest` list has, if they are all of one size and not too many. One that is cut short counts,
/// so that the error names it.
#[inline]
pub(super) fn count_in<'de, L: Length, E: DecodeAs<'de, T>, T>(input: &[u8]) -> Option<usize> {
    (E::__IS_FIXED && E::MIN_SIZE > 0)
        .then(|| input.len().div_ceil(E::MIN_SIZE))
        .filter(|&count| count <= L::MAX)
}

/// Reads `count` items with one allocation, which the bytes left and the heap budget must both allow.
#[inline]
pub(crate) fn decode_each<'de, E: DecodeAs<'de, T> + ?Sized, T>(
    count: usize,
    reader: &mut Reader<'de>,
) -> Result<Vec<T>> {
    if E::MIN_SIZE == 0 {
        return decode_growing::<E, T>(Some(count), usize::MAX, reader);
    }
    let capacity = admit(count, E::MIN_SIZE, size_of::<T>(), reader)?;
    let outer = reader.descend::<T>()?;
    let mut items = Vec::with_capacity(capacity);
    for index in 0..count {
        let item = decode_item::<E, T>(index, reader)?;
        if items.len() == items.capacity() {
            return Err(too_many(count, reader));
        }
        items.push(item);
    }
    reader.ascend::<T>(outer);
    Ok(items)
}

#[cold]
pub(super) fn decode_each_cold<'de, E: DecodeAs<'de, T>, T>(
    count: usize,
    reader: &mut Reader<'de>,
) -> Result<Vec<T>> {
    decode_each::<E, T>(count, reader)
}

/// Checks a count and charges its items. Returns how many items to reserve.
///
/// A count that is plausible but can't be met reserves only what the input could fill. The loop then runs into
/// the end of the input, and the error names the very field.
#[inline]
fn admit(count: usize, min_size: usize, item_size: usize, reader: &mut Reader<'_>) -> Result<usize> {
    let left = reader.rest.len();
    if count > left {
        return Err(too_many(count, reader));
    }
    let capacity = count.min(left / min_size);
    reader.charge(capacity.saturating_mul(item_size))?;
    Ok(capacity)
}

#[cold]
fn too_many(count: usize, reader: &Reader<'_>) -> Error {
    let message = format_args!("a count of {count} exceeds the {} left", ByteCount(reader.rest.len()));
    Error::new(ErrorKind::UnexpectedEnd, message).at(reader.position())
}

/// Reads `count` items, or with `None` up to `max` until the input ends. The bytes left say nothing of how many
/// there can be, so the list grows with what was really read.
fn decode_growing<'de, E: DecodeAs<'de, T> + ?Sized, T>(
    count: Option<usize>,
    max: usize,
    reader: &mut Reader<'de>,
) -> Result<Vec<T>> {
    let outer = reader.descend::<T>()?;
    let mut items = Vec::new();
    while count.map_or(!reader.rest.is_empty(), |count| items.len() < count) {
        let (index, start) = (items.len(), reader.position());
        if index == max {
            return Err(over_max(max.saturating_add(1), max).at(start));
        }
        let item = decode_item::<E, T>(index, reader)?;
        if reader.position() == start {
            reader.count_empty_item()?;
        }
        if index == items.capacity() {
            // The old and the new allocation can be alive together, so each is charged in full.
            let capacity = index.saturating_mul(2).max(4).min(count.unwrap_or(max));
            reader.charge(capacity.saturating_mul(size_of::<T>()))?;
            items.reserve_exact(capacity - index);
        }
        items.push(item);
    }
    reader.ascend::<T>(outer);
    Ok(items)
}
