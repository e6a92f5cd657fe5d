//! Lists that end with the item that meets a condition.

use alloc::boxed::Box;
use alloc::collections::VecDeque;
use alloc::string::String;
use alloc::vec::Vec;
use core::cell::RefCell;
use core::convert::identity;
use core::marker::PhantomData;

use super::args::{Lending, Loan};
use super::describe::schema;
use super::in_place::{self, Filled};
use super::items::{capacities, decode_item, fill_growing, push_charged};
use super::length::over_max;
use super::lists::{FromItems, Slices};
use super::macros::{decode, describe, encode, fill, placeholder, sizes};
use super::order::Unmarked;
use super::resume::{IsLast, resume_until};
use super::{Args, DecodeAs, DescribeAs, EncodeAs, Order};
use crate::read::trace::Note;
use crate::schema::{Length, Schema};
use crate::write::Findings;
use crate::{Error, ErrorKind, List, Reader, Result, Writer};

// Why a list cannot be written, from a value or from JSON.
pub(crate) const ENDS_EARLY: &str = "the item meets the `until` condition, so the list would end there";
pub(crate) const NEVER_ENDS: &str = "the last item doesn't meet the `until` condition";
pub(crate) const IS_EMPTY: &str = "the list is empty, but needs an item that meets its `until`";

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

/// Names the type that a condition is asked about.
#[diagnostic::on_unimplemented(message = "`until` with a condition needs a list or a `&[u8]`, not `{Self}`")]
pub trait Tested {
    /// The type of the items.
    type Item;
}

/// `until = |item| ..`: at most `MAX` items in the encoding `E`, of which only the last meets the condition.
#[derive(Debug)]
pub struct Until<const MAX: usize, E>(PhantomData<E>);

#[inline]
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
    if let (Some(cells), Condition::Alone(is_last), [earlier @ .., last], []) =
        (E::__cells::<O>(), condition, front, back)
        && earlier.iter().all(|item| matches!(is_last(item), Ok(false)))
        && matches!(is_last(last), Ok(true))
    {
        cells.write(front, writer);
        return Ok(());
    }
    for (index, item) in front.iter().chain(back).enumerate() {
        let written = match (condition.holds(item), index + 1 == len) {
            (Ok(true), false) => Err(invalid(ENDS_EARLY)),
            (Ok(false), true) => Err(invalid(NEVER_ENDS)),
            (holds, _) => holds.and_then(|_| E::__encode::<O>(item, args, writer, found)),
        };
        written.map_err(|error| error.within_item(index))?;
    }
    if len == 0 { Err(invalid(IS_EMPTY)) } else { Ok(()) }
}

#[cold]
fn invalid(message: &str) -> Error {
    Error::new(ErrorKind::Invalid, message)
}

/// Returns what it is told to `keep` of each item.
fn read<'de, E: DecodeAs<'de, T, A>, T, A: Args, O: Order, K>(
    max: usize,
    keep: impl Fn(T) -> K,
    Lending(condition, args): Lending<Condition<'_, T>, A>,
    reader: &mut Reader<'de>,
) -> Result<Vec<K>> {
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
            push_charged(&mut items, keep(item), is_empty, capacities::<T>(max), reader)?;
            if is_last {
                return Ok(items);
            }
        }
    })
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
        impl<T> Tested for $ty {
            type Item = T;
        }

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
                FromItems::from_items(read::<E, T, A, O, T>(MAX, identity, args, reader)?, reader)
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

type ForBytes<'r> = Lending<Condition<'r, u8>, ()>;

impl Tested for &[u8] {
    type Item = u8;
}

// A string takes no condition. With this, the only error for one is that which suggests `terminator`.
impl Tested for String {
    type Item = u8;
}

impl<'a, 'r, const MAX: usize, E: EncodeAs<u8> + Unmarked> EncodeAs<&'a [u8], ForBytes<'r>>
    for Until<MAX, E>
{
    encode!(&'a [u8], ForBytes<'r>, |bytes, args, writer, found| {
        write::<E, u8, (), O>((bytes, &[]), MAX, args, writer, found)
    });
}

impl<'de: 'a, 'a, 'r, const MAX: usize, E: DecodeAs<'de, u8> + Unmarked> DecodeAs<'de, &'a [u8], ForBytes<'r>>
    for Until<MAX, E>
{
    sizes!(E::__BITS.times(1, MAX));
    decode!(&'a [u8], ForBytes<'r>, |args, reader| {
        let input = reader.rest;
        let len = read::<E, u8, (), O, ()>(MAX, drop, args, reader)?.len();
        Ok(input.get(..len).unwrap_or_default())
    });
    placeholder!(&'a [u8], Some(&[]));
    fill!(&'a [u8], ForBytes<'r>, |slot, Lending(condition, ()), input, reader| {
        reader.try_descend::<u8>().map(|outer| reader.ascend::<u8>(outer))?;
        for (index, byte) in input.iter().take(MAX).enumerate() {
            if condition.holds(byte).ok()? {
                return in_place::store(slot, input.split_at_checked(index + 1));
            }
        }
        None
    });
}

describe!([const MAX: usize, E: DescribeAs<u8> + Unmarked] Until<MAX, E>, &[u8],
    &Schema::List(Length::Until, schema::<E, u8, O>()));
