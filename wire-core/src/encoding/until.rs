//! Lists that end with the item that meets a condition.

use alloc::boxed::Box;
use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::cell::RefCell;
use core::marker::PhantomData;
use core::ops::RangeInclusive;

use super::args::{Lending, Loan};
use super::describe::schema;
use super::in_place::{self, Filled};
use super::items::{FIRST_CAPACITY, decode_item, fill_growing, push_charged};
use super::length::over_max;
use super::lists::{FromItems, Slices};
use super::macros::{decode, describe, encode, fill, placeholder, sizes};
use super::resume::{IsLast, resume_until};
use super::{Args, DecodeAs, DescribeAs, EncodeAs, Order};
use crate::read::trace::Note;
use crate::schema::{Length, Schema};
use crate::write::Findings;
use crate::{Error, ErrorKind, List, Reader, Result, Writer};

/// The least room that a list starts with.
const FIRST_BYTES: usize = 128;

type Stateful<'a, T> = dyn FnMut(&T) -> Result<bool> + 'a;

/// The closure of `until`.
#[allow(missing_debug_implementations, reason = "it holds a closure")]
pub enum Condition<'a, T> {
    /// One that names no field and keeps no state, so that a stream can keep it.
    Alone(IsLast<T>),
    /// Any other.
    Lent(&'a RefCell<Stateful<'a, T>>),
}

impl<T> Clone for Condition<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Condition<'_, T> {}
impl<T> Loan for Condition<'_, T> {}

impl<T> Condition<'_, T> {
    #[inline]
    fn holds(self, item: &T) -> Result<bool> {
        match self {
            Self::Alone(is_last) => is_last(item),
            Self::Lent(is_last) => is_last.borrow_mut()(item),
        }
    }
}

/// `until = |item| ..`: at most `MAX` items in the encoding `E`, of which only the last meets the condition.
#[derive(Debug)]
pub struct Until<const MAX: usize, E>(PhantomData<E>);

fn write<E: EncodeAs<T, A>, T, A: Args, O: Order>(
    (front, back): (&[T], &[T]),
    max: usize,
    Lending(condition, args): Lending<Condition<'_, T>, A>,
    writer: &mut Writer<'_>,
    found: Findings<'_>,
) -> Result<()> {
    let len = front.len() + back.len();
    if len > max {
        return Err(over_max(len, max));
    }
    for (index, item) in front.iter().chain(back).enumerate() {
        let written = match (condition.holds(item), index + 1 == len) {
            (Ok(true), false) => {
                Err(invalid("the item meets the `until` condition, so the list would end there"))
            }
            (Ok(false), true) => Err(invalid("the last item doesn't meet the `until` condition")),
            (holds, _) => holds.and_then(|_| E::__encode::<O>(item, args, writer, found)),
        };
        written.map_err(|error| error.within_item(index))?;
    }
    if len == 0 {
        Err(invalid("the list is empty, but needs an item that meets its `until`"))
    } else {
        Ok(())
    }
}

#[cold]
fn invalid(message: &str) -> Error {
    Error::new(ErrorKind::Invalid, message)
}

fn read<'de, E: DecodeAs<'de, T, A>, T, A: Args, O: Order>(
    max: usize,
    Lending(condition, args): Lending<Condition<'_, T>, A>,
    reader: &mut Reader<'de>,
) -> Result<Vec<T>> {
    reader.nested_for::<T, _>(|reader| {
        let mut items = Vec::new();
        loop {
            let (index, start) = (items.len(), reader.position());
            if index == max {
                return Err(over_max(max.saturating_add(1), max).at(start));
            }
            let before = (reader.progress(), args.bits_taken());
            let item = decode_item::<E, T, A, O>(index, args, reader).map_err(|error| match condition {
                Condition::Alone(is_last) => {
                    resume_until::<E, T, A, O>(error, start, is_last, max - index, args, reader)
                }
                Condition::Lent(_) => reader.start_over(error),
            })?;
            let is_last = condition.holds(&item).map_err(|error| error.at(start).within_item(index))?;
            reader.note(Note::IsLast(is_last));
            let is_empty = before == (reader.progress(), args.bits_taken());
            push_charged(&mut items, item, is_empty, capacities::<T>(max), reader)?;
            if is_last {
                return Ok(items);
            }
        }
    })
}

/// Small items start with room for many, since growing a short list takes longer than reading it.
#[inline]
fn capacities<T>(max: usize) -> RangeInclusive<usize> {
    (FIRST_BYTES / size_of::<T>().max(1)).max(FIRST_CAPACITY)..=max
}

#[inline]
fn fill<'de, E: DecodeAs<'de, T, A>, T, A: Args, O: Order>(
    slot: &mut Vec<T>,
    max: usize,
    Lending(condition, args): Lending<Condition<'_, T>, A>,
    input: &'de [u8],
    reader: &mut Reader<'de>,
) -> Filled<'de> {
    let is_whole = |items: &[T]| {
        let is_last = items.last().map_or(Some(false), |item| condition.holds(item).ok())?;
        (is_last || items.len() < max).then_some(is_last)
    };
    fill_growing::<E, T, A, O>(slot, capacities::<T>(max), is_whole, args, input, reader)
}

macro_rules! lists {
    ($($ty:ty),*) => {$(
        impl<'r, const MAX: usize, E: EncodeAs<T, A>, T, A: Args> EncodeAs<$ty, Lending<Condition<'r, T>, A>>
            for Until<MAX, E>
        {
            encode!($ty, Lending<Condition<'r, T>, A>, |items, args, writer, found| {
                write::<E, T, A, O>(items.slices(), MAX, args, writer, found)
            });
        }

        impl<'de, 'r, const MAX: usize, E: DecodeAs<'de, T, A>, T, A: Args>
            DecodeAs<'de, $ty, Lending<Condition<'r, T>, A>> for Until<MAX, E>
        {
            sizes!(E::__BITS.times(1, MAX));
            decode!($ty, Lending<Condition<'r, T>, A>, |args, reader| {
                FromItems::from_items(read::<E, T, A, O>(MAX, args, reader)?, reader)
            });
            placeholder!($ty, Some(Default::default()));
            fill!($ty, Lending<Condition<'r, T>, A>, |slot, args, input, reader| {
                let mut items = Vec::new();
                let rest = fill::<E, T, A, O>(&mut items, MAX, args, input, reader)?;
                in_place::store(slot, Some((FromItems::from_items(items, reader).ok()?, rest)))
            });
        }

        describe!([const MAX: usize, E: DescribeAs<T>, T] Until<MAX, E>, $ty,
            &Schema::List(Length::Until, schema::<E, T, O>()));
    )*};
}
lists!(Vec<T>, List<T>, VecDeque<T>, Box<[T]>);
