//! The loops over a list's items, which hold the limits. Each goes in one copy if the items have [`Cells`].
//!
//! The constants in front of those paths only save compiling them for other items.
//!
//! [`Cells`]: super::cells::Cells

use alloc::vec::Vec;
use core::mem;
use core::ops::RangeInclusive;

use super::in_place::{self, Filled};
use super::length::{LengthCodec, LengthForm, over_max};
use super::resume::{Left, resume_at};
use super::{Args, DecodeAs, EncodeAs, Order};
use crate::error::{ByteCount, Step};
use crate::read::edge::Reliance;
use crate::schema::Sentinel;
use crate::write::Findings;
use crate::{Error, Reader, Result, Writer};

/// How many items a list starts with room for, where the input doesn't say how many it has.
const FIRST_CAPACITY: usize = 4;
/// The least room of those that start with more, by [`capacities`].
const FIRST_BYTES: usize = 128;

/// Small items start with room for many, since growing a short list takes longer than reading it.
#[inline]
pub(super) fn capacities<T>(max: usize) -> RangeInclusive<usize> {
    (FIRST_BYTES / size_of::<T>().next_power_of_two()).max(FIRST_CAPACITY)..=max
}

/// Writes items with no length. The first has the index `first` in its list.
#[inline]
pub(super) fn encode_items<E: EncodeAs<T, A>, T, A: Args, O: Order>(
    values: &[T],
    first: usize,
    args: A,
    writer: &mut Writer<'_>,
    found: Findings<'_>,
) -> Result<()> {
    if const { !mem::needs_drop::<T>() }
        && let Some(cells) = E::__cells::<O>()
    {
        cells.write(values, writer);
        return Ok(());
    }
    let written = E::__write_bulk(values, writer);
    for (index, value) in values.get(written..).unwrap_or_default().iter().enumerate() {
        if let Err(error) = E::__encode::<O>(value, args, writer, found) {
            return Err(error.within_item(first + written + index));
        }
    }
    Ok(())
}

/// Writes a list of anything that can be iterated, with its length. `write` writes one item.
#[inline]
pub(super) fn encode_each<L: LengthCodec<A>, T, A: Args, O: Order>(
    items: impl ExactSizeIterator<Item = T>,
    args: A,
    writer: &mut Writer<'_>,
    found: Findings<'_>,
    write: impl Fn(T, L::Items, &mut Writer<'_>, Findings<'_>) -> Result<()>,
) -> Result<()> {
    L::write::<O>(items.len(), args, writer)?;
    let mut last_start = None;
    for (index, item) in items.enumerate() {
        last_start = L::IS_REST.then(|| (writer.position(), args.bits_taken()));
        write(item, L::for_items(args), writer, found).map_err(|error| error.within_item(index))?;
    }
    // A list with no count would lose a last item that has no bytes.
    if last_start == Some((writer.position(), args.bits_taken())) {
        found.note_end(|end| end.need_more_after(writer.position(), None));
    }
    L::finish(writer, found);
    Ok(())
}

/// Reads the item at `index`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn decode_item<'de, E: DecodeAs<'de, T, A> + ?Sized, T, A, O: Order>(
    index: usize,
    args: A,
    reader: &mut Reader<'de>,
) -> Result<T> {
    if const { O::IS_ASSEMBLING } {
        in_place::part::<E, T, A, O>(args, reader)
    } else {
        reader.enter_span(Step::Item(index));
        let item = E::__decode::<O>(args, reader);
        reader.leave_span(item.is_ok());
        match item {
            Ok(item) => Ok(item),
            Err(error) => Err(error.within_item(index)),
        }
    }
}

/// Reads the item at `index` of `count`, and lets a stream go on from it.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn decode_one_of<'de, E: DecodeAs<'de, T, A>, T, A: Args, O: Order>(
    index: usize,
    count: usize,
    args: A,
    reader: &mut Reader<'de>,
) -> Result<T> {
    let start = reader.position();
    match decode_item::<E, T, A, O>(index, args, reader) {
        Ok(item) => Ok(item),
        Err(error) => {
            Err(resume_at::<E, T, A, O::Bare>(error, start, Left::Exactly(count - index), args, reader))
        }
    }
}

/// Reads a length, then that many items.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn decode_vec<'de, L: LengthCodec<A>, E: DecodeAs<'de, T, L::Items>, T, A: Args, O: Order>(
    args: A,
    reader: &mut Reader<'de>,
) -> Result<Vec<T>> {
    let count = if const { L::IS_REST } {
        reader.rely_on(Reliance::End);
        match count_in::<L, E, T, L::Items>(reader.rest) {
            Some(count) => count,
            None => return decode_growing::<E, T, _, O>(Ending::Input(L::MAX), L::for_items(args), reader),
        }
    } else {
        L::read::<O>(args, reader)?
    };
    if count == 0 { Ok(Vec::new()) } else { decode_counted::<E, T, _, O>(count, L::for_items(args), reader) }
}

/// How many items a `rest` list has, if they are all of one size and not too many. One that is cut short counts,
/// so that the error names it.
#[inline]
pub(super) fn count_in<'de, L: LengthForm, E: DecodeAs<'de, T, A>, T, A>(input: &[u8]) -> Option<usize> {
    (E::__IS_FIXED && E::MIN_SIZE > 0)
        .then(|| input.len().div_ceil(E::MIN_SIZE))
        .filter(|&count| count <= L::MAX)
}

/// Reads `count` items with one allocation, which the bytes left and the heap budget must both allow.
#[inline]
pub(super) fn decode_counted<'de, E: DecodeAs<'de, T, A>, T, A: Args, O: Order>(
    count: usize,
    args: A,
    reader: &mut Reader<'de>,
) -> Result<Vec<T>> {
    if const { E::MIN_SIZE == 0 } {
        return decode_growing::<E, T, A, O>(Ending::Count(count), args, reader);
    }
    let capacity = admit(count, E::MIN_SIZE, size_of::<T>(), reader)?;
    reader.nested_for::<T, _>(|reader| read_charged::<E, T, A, O>(count, capacity, args, reader))
}

/// Reads `count` items into a vector whose `capacity` is charged for already.
#[inline]
pub(super) fn read_charged<'de, E: DecodeAs<'de, T, A>, T, A: Args, O: Order>(
    count: usize,
    capacity: usize,
    args: A,
    reader: &mut Reader<'de>,
) -> Result<Vec<T>> {
    if const { E::__IS_FIXED }
        && let Some(cells) = E::__cells::<O>().and_then(|cells| cells.for_exact(reader))
        && let Some(bytes) = reader.rest.split_off(..count.saturating_mul(size_of::<T>()))
    {
        return Ok(cells.to_vec(bytes));
    }
    let mut items = Vec::with_capacity(capacity);
    for index in 0..count {
        let item = decode_one_of::<E, T, A, O>(index, count, args, reader)?;
        if items.len() == items.capacity() {
            return Err(too_many(count, 0, size_of::<T>(), reader));
        }
        items.push(item);
    }
    Ok(items)
}

/// Fills an empty vector with `count` items, within the same limits as the exact decoder.
#[inline]
pub(super) fn fill_counted<'de, E: DecodeAs<'de, T, A>, T, A: Args, O: Order>(
    slot: &mut Vec<T>,
    count: usize,
    args: A,
    mut input: &'de [u8],
    reader: &mut Reader<'de>,
) -> Filled<'de> {
    if const { E::MIN_SIZE == 0 } {
        let is_whole = |items: &[T]| Some(items.len() == count);
        return fill_growing::<E, T, A, O>(slot, capacities::<T>(count), is_whole, args, input, reader);
    }
    if count.checked_mul(E::MIN_SIZE)? > input.len() {
        return None;
    }
    reader.try_charge(count.checked_mul(size_of::<T>())?)?;
    if const { E::__IS_FIXED }
        && let Some(cells) = E::__cells::<O>().and_then(|cells| cells.for_in_place(reader))
    {
        reader.try_descend::<T>().map(|outer| reader.ascend::<T>(outer))?;
        in_place::overwrite(slot, cells.to_vec(input.split_off(..count * size_of::<T>())?));
        return Some(input);
    }
    let outer = reader.try_descend::<T>()?;
    // In a local variable, the vector's length stays in a register. The first condition follows from the second, and
    // lets the compiler drop the same check from each push.
    let (mut items, mut input) = E::__take_bulk(count, input);
    while items.len() < items.capacity() && items.len() < count {
        input = in_place::inserted::<E, T, A, O>(args, input, reader, |item| {
            push_within_capacity(&mut items, item)
        })?;
    }
    in_place::overwrite(slot, items);
    reader.ascend::<T>(outer);
    Some(input)
}

/// Fills an empty vector that grows through these `capacities`, until it `is_whole`. The last is its greatest length.
#[inline]
pub(super) fn fill_growing<'de, E: DecodeAs<'de, T, A>, T, A: Args, O: Order>(
    slot: &mut Vec<T>,
    capacities: RangeInclusive<usize>,
    mut is_whole: impl FnMut(&[T]) -> Option<bool>,
    args: A,
    mut input: &'de [u8],
    reader: &mut Reader<'de>,
) -> Filled<'de> {
    let outer = reader.try_descend::<T>()?;
    let mut items = Vec::new();
    while !is_whole(&items)? {
        make_room(&mut items, &capacities, reader).ok()?;
        let before = (reader.progress_at(input), args.bits_taken());
        input = in_place::inserted::<E, T, A, O>(args, input, reader, |item| {
            push_within_capacity(&mut items, item)
        })?;
        if E::MIN_SIZE == 0 && before == (reader.progress_at(input), args.bits_taken()) {
            reader.count_empty_item().ok()?;
        }
    }
    in_place::overwrite(slot, items);
    reader.ascend::<T>(outer);
    Some(input)
}

#[inline]
fn push_within_capacity<T>(items: &mut Vec<T>, item: T) -> Option<&mut T> {
    let index = items.len();
    if index >= items.capacity() {
        return None;
    }
    items.push(item);
    items.get_mut(index)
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

/// What ends a list. Those that say nothing of its length come with its `max`.
#[derive(Clone, Copy)]
pub(super) enum Ending {
    Count(usize),
    Input(usize),
    Terminator(&'static Sentinel, usize),
    /// A terminator, or else the end of the `pad_to` around the list.
    TerminatorOrWidth(&'static Sentinel, usize),
}

/// Reads a list where the bytes left say nothing of how many items there can be, so it grows with what was really
/// read.
pub(super) fn decode_growing<'de, E: DecodeAs<'de, T, A>, T, A: Args, O: Order>(
    ending: Ending,
    args: A,
    reader: &mut Reader<'de>,
) -> Result<Vec<T>> {
    reader.nested_for::<T, _>(|reader| {
        let mut items = Vec::new();
        loop {
            let (index, start) = (items.len(), reader.position());
            let before = (reader.progress(), args.bits_taken());
            let item = match ending.is_reached(index, before.1, reader) {
                Ok(true) => return Ok(items),
                Ok(false) => {
                    reader.guarding(ending.len(), |reader| decode_item::<E, T, A, O>(index, args, reader))
                }
                Err(error) => Err(error),
            };
            let item = item.map_err(|error| match ending.left(index) {
                Some(left) => resume_at::<E, T, A, O>(error, start, left, args, reader),
                None => error,
            })?;
            let is_empty = before == (reader.progress(), args.bits_taken());
            push_charged(&mut items, item, is_empty, ending.capacities::<T>(), reader)?;
        }
    })
}

/// Adds an item to a list that grows through these `capacities`, within the limits. It `is_empty` if it took no input.
#[inline]
pub(super) fn push_charged<T>(
    items: &mut Vec<T>,
    item: T,
    is_empty: bool,
    capacities: RangeInclusive<usize>,
    reader: &mut Reader<'_>,
) -> Result<()> {
    if is_empty {
        reader.count_empty_item()?;
    }
    make_room(items, &capacities, reader)?;
    items.push(item);
    Ok(())
}

/// Doubles a list that is full, as far as the last of its `capacities`.
#[inline]
fn make_room<T>(
    items: &mut Vec<T>,
    capacities: &RangeInclusive<usize>,
    reader: &mut Reader<'_>,
) -> Result<()> {
    let len = items.len();
    if len == items.capacity() {
        // The old and the new allocation can be alive together, so each is charged in full.
        let capacity = len.saturating_mul(2).max(*capacities.start()).min(*capacities.end());
        reader.charge(capacity.saturating_mul(size_of::<T>()))?;
        *items = if len == 0 { Vec::with_capacity(capacity) } else { grown(mem::take(items), capacity) };
    }
    Ok(())
}

/// It takes the list by value, so that the caller can keep its length in a register.
#[inline(never)]
fn grown<T>(mut items: Vec<T>, capacity: usize) -> Vec<T> {
    items.reserve_exact(capacity - items.len());
    items
}

impl Ending {
    /// Whether the list ends before the item at `index`. It reads the terminator if so. A list of bit fields goes on in
    /// a byte of which some bits are taken.
    #[inline]
    fn is_reached(self, index: usize, bits_taken: u32, reader: &mut Reader<'_>) -> Result<bool> {
        let is_reached = match self {
            Self::Count(count) => return Ok(index == count),
            Self::Input(_) => reader.rest.is_empty() && bits_taken == 0,
            Self::Terminator(terminator, _) => terminator.read_as_end(reader)?,
            Self::TerminatorOrWidth(terminator, _) => reader.rest.is_empty() || terminator.read(reader)?,
        };
        let max = self.max();
        if !is_reached && index == max {
            return Err(over_max(max.saturating_add(1), max).at(reader.position()));
        }
        Ok(is_reached)
    }

    #[inline]
    fn max(self) -> usize {
        let (Self::Count(max)
        | Self::Input(max)
        | Self::Terminator(_, max)
        | Self::TerminatorOrWidth(_, max)) = self;
        max
    }

    /// Room that a list may never use is charged to the budget too, so only one with a count starts with much.
    #[inline]
    fn capacities<T>(self) -> RangeInclusive<usize> {
        if let Self::Count(count) = self { capacities::<T>(count) } else { FIRST_CAPACITY..=self.max() }
    }

    /// How many bytes it has of its own.
    #[inline]
    fn len(self) -> usize {
        match self {
            Self::Terminator(terminator, _) | Self::TerminatorOrWidth(terminator, _) => {
                terminator.bytes().len()
            }
            Self::Count(_) | Self::Input(_) => 0,
        }
    }

    fn left(self, index: usize) -> Option<Left> {
        match self {
            Self::Count(count) => Some(Left::Exactly(count - index)),
            Self::Input(_) | Self::TerminatorOrWidth(..) => None,
            Self::Terminator(terminator, max) => Some(Left::Until(*terminator, max - index)),
        }
    }
}
