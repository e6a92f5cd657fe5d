//! The loops over a list's items, which hold the limits.

use alloc::vec::Vec;

use super::length::over_max;
use super::{Args, DecodeAs, EncodeAs, Length};
use crate::error::ByteCount;
use crate::read::edge::Reliance;
use crate::read::resume::{Item, Left};
use crate::read::trace::traced;
use crate::schema::Sentinel;
use crate::write::End;
use crate::{Error, Reader, Result, Writer};

#[inline]
pub(crate) fn encode_each<E: EncodeAs<T> + ?Sized, T>(
    values: &[T],
    args: Args,
    writer: &mut Writer<'_>,
    end: &mut End,
) -> Result<()> {
    if let Some(proof) = E::__verbatim() {
        writer.cursor.put_long_slice(proof.bytes_of(values));
        return Ok(());
    }
    for (index, value) in values.iter().enumerate() {
        if let Err(error) = E::__encode_part(value, args, writer, end) {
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
#[cfg_attr(debug_assertions, inline)]
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn decode_item<'de, E: DecodeAs<'de, T> + ?Sized, T>(
    index: usize,
    args: Args,
    reader: &mut Reader<'de>,
) -> Result<T> {
    match traced!(reader, crate::error::Step::Item(index), E::__decode_part(args, reader)) {
        Ok(item) => Ok(item),
        Err(error) => Err(error.within_item(index)),
    }
}

/// Reads a length, then that many items.
#[cfg_attr(debug_assertions, inline)]
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn decode_vec<'de, L: Length, E: DecodeAs<'de, T>, T>(
    args: Args,
    reader: &mut Reader<'de>,
) -> Result<Vec<T>> {
    let count = if L::IS_REST {
        reader.rely_on(Reliance::End);
        match count_in::<L, E, T>(reader.rest) {
            Some(count) => count,
            None => return decode_growing::<E, T>(Ending::Input(L::MAX), args.for_items(), reader),
        }
    } else {
        L::read(args, reader)?
    };
    if count == 0 { Ok(Vec::new()) } else { E::__decode_items(count, args.for_items(), reader) }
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
    args: Args,
    reader: &mut Reader<'de>,
) -> Result<Vec<T>> {
    if const { E::MIN_SIZE == 0 } {
        return decode_growing::<E, T>(Ending::Count(count), args, reader);
    }
    let capacity = admit(count, E::MIN_SIZE, size_of::<T>(), reader)?;
    let outer = reader.descend::<T>()?;
    let mut items = Vec::with_capacity(capacity);
    for index in 0..count {
        let start = reader.position();
        let item = match decode_item::<E, T>(index, args, reader) {
            Ok(item) => item,
            Err(error) => {
                return Err(reader.resume_at(
                    error,
                    start,
                    Left::Exactly(count - index),
                    Item::of::<E, T>(),
                    args,
                ));
            }
        };
        if items.len() == items.capacity() {
            return Err(too_many(count, 0, size_of::<T>(), reader));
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
    decode_each::<E, T>(count, Args::NONE, reader)
}

/// Checks a count and charges its items. Returns how many items to reserve.
///
/// A count that is plausible but can't be met reserves only what the input could fill. The loop then runs into
/// the end of the input, and the error names the very field.
#[inline]
fn admit(count: usize, min_size: usize, item_size: usize, reader: &mut Reader<'_>) -> Result<usize> {
    let left = reader.rest.len();
    if count > left {
        return Err(too_many(count, min_size, item_size, reader));
    }
    let capacity = count.min(left / min_size);
    reader.charge(capacity.saturating_mul(item_size))?;
    Ok(capacity)
}

#[cold]
fn too_many(count: usize, min_size: usize, item_size: usize, reader: &mut Reader<'_>) -> Error {
    let left = reader.rest.len();
    let message = format_args!("a count of {count} exceeds the {} left", ByteCount(left));
    let error = reader.ran_out(count.saturating_mul(min_size).saturating_sub(left), message);
    reader.unless_too_large(error, count.saturating_mul(item_size))
}

/// What ends a list. The two that say nothing of its length come with its `max`.
#[derive(Clone, Copy)]
pub(super) enum Ending {
    Count(usize),
    Input(usize),
    Terminator(&'static Sentinel, usize),
}

/// Reads a list where the bytes left say nothing of how many items there can be, so it grows with what was really
/// read.
pub(super) fn decode_growing<'de, E: DecodeAs<'de, T> + ?Sized, T>(
    ending: Ending,
    args: Args,
    reader: &mut Reader<'de>,
) -> Result<Vec<T>> {
    let (Ending::Count(max) | Ending::Input(max) | Ending::Terminator(_, max)) = ending;
    let outer = reader.descend::<T>()?;
    let mut items = Vec::new();
    loop {
        let (index, start) = (items.len(), reader.position());
        let item = match ending.is_reached(index, reader) {
            Ok(true) => break,
            Ok(false) => reader.guarding(ending.len(), |reader| decode_item::<E, T>(index, args, reader)),
            Err(error) => Err(error),
        };
        let item = item.map_err(|error| match ending.left(index) {
            Some(left) => reader.resume_at(error, start, left, Item::of::<E, T>(), args),
            None => error,
        })?;
        if reader.position() == start {
            reader.count_empty_item()?;
        }
        if index == items.capacity() {
            // The old and the new allocation can be alive together, so each is charged in full.
            let capacity = index.saturating_mul(2).max(4).min(max);
            reader.charge(capacity.saturating_mul(size_of::<T>()))?;
            items.reserve_exact(capacity - index);
        }
        items.push(item);
    }
    reader.ascend::<T>(outer);
    Ok(items)
}

impl Ending {
    /// Whether the list ends before the item at `index`. It reads the terminator if so.
    #[inline]
    fn is_reached(self, index: usize, reader: &mut Reader<'_>) -> Result<bool> {
        let (is_reached, max) = match self {
            Self::Count(count) => return Ok(index == count),
            Self::Input(max) => (reader.rest.is_empty(), max),
            Self::Terminator(terminator, max) => (reader.read_terminator(terminator)?, max),
        };
        if !is_reached && index == max {
            return Err(over_max(max.saturating_add(1), max).at(reader.position()));
        }
        Ok(is_reached)
    }

    /// How many bytes it has of its own.
    #[inline]
    fn len(self) -> usize {
        if let Self::Terminator(terminator, _) = self { terminator.bytes().len() } else { 0 }
    }

    fn left(self, index: usize) -> Option<Left> {
        match self {
            Self::Count(count) => Some(Left::Exactly(count - index)),
            Self::Input(_) => None,
            Self::Terminator(terminator, max) => Some(Left::Until(*terminator, max - index)),
        }
    }
}
