//! Lists, arrays, sets and maps.

use alloc::boxed::Box;
use alloc::collections::{BTreeMap, BTreeSet, VecDeque};
use alloc::vec::Vec;
#[cfg(feature = "std")]
use core::hash::{BuildHasher, Hash};
#[cfg(feature = "std")]
use std::collections::{HashMap, HashSet};

use super::items::{decode_item, decode_vec};
use super::length::over_max;
use super::{DecodeAs, DescribeAs, EncodeAs, Length, Pair, Plain, Seq, plain};
use crate::fill::{self, in_place};
use crate::schema::{self, Schema};
use crate::{Error, ErrorKind, List, Reader, Result, Writer};

macro_rules! slices {
    ($($ty:ty),*) => {$(
        impl<L: Length, E: EncodeAs<T>, T> EncodeAs<$ty> for Seq<L, E> {
            #[inline]
            fn encode(values: &$ty, writer: &mut Writer<'_>) -> Result<()> {
                L::write(values.len(), writer)?;
                if values.is_empty() { Ok(()) } else { E::__encode_items(values, writer) }
            }
        }

        impl<L: Length, E: DescribeAs<T>, T> DescribeAs<$ty> for Seq<L, E> {
            const SCHEMA: &'static Schema = &Schema::List(L::SCHEMA, E::SCHEMA);
        }
    )*};
}
slices!([T], &[T], Box<[T]>, Vec<T>, List<T>);

impl<'de, L: Length, E: DecodeAs<'de, T>, T> DecodeAs<'de, Vec<T>> for Seq<L, E> {
    const MIN_SIZE: usize = L::MIN_BYTES;

    #[inline]
    fn decode(reader: &mut Reader<'de>) -> Result<Vec<T>> {
        decode_vec::<L, E, T>(reader)
    }

    in_place!(Vec<T> = Some(Vec::new()), |slot, input, reader| {
        if L::IS_REST {
            return fill::exactly(slot, input, reader, Self::decode);
        }
        match L::take(input)? {
            (0, rest) => Some(rest),
            (count, rest) => E::__fill_items(slot, count, rest, reader),
        }
    });
}

impl<'de, L: Length, E: DecodeAs<'de, T>, T> DecodeAs<'de, Box<[T]>> for Seq<L, E> {
    const MIN_SIZE: usize = L::MIN_BYTES;

    fn decode(reader: &mut Reader<'de>) -> Result<Box<[T]>> {
        let items = decode_vec::<L, E, T>(reader)?;
        if items.len() < items.capacity() {
            // Shrinking may move the items.
            reader.charge(size_of_val(items.as_slice()))?;
        }
        Ok(items.into_boxed_slice())
    }
}

impl<'de, L: Length, E: DecodeAs<'de, T>, T> DecodeAs<'de, List<T>> for Seq<L, E> {
    const MIN_SIZE: usize = L::MIN_BYTES;

    #[inline]
    fn decode(reader: &mut Reader<'de>) -> Result<List<T>> {
        if L::IS_REST {
            return decode_vec::<L, E, T>(reader).map(List::from);
        }
        match L::read(reader)? {
            0 => Ok(List::new()),
            1 => reader.nested(|reader| decode_item::<E, T>(0, reader).map(List::one)),
            count => E::__decode_items(count, reader).map(List::from),
        }
    }

    in_place!(List<T> = Some(List::new()), |slot, input, reader| match L::take(input)? {
        (1, rest) if !L::IS_REST => {
            reader.try_descend()?;
            let rest = fill::placed::<E, T>(rest, reader, |item| {
                fill::overwrite(slot, List::one(item));
                slot.first_mut()
            });
            reader.ascend();
            rest
        }
        _ => Self::__fill(slot.as_vec_mut()?, input, reader),
    });
}

impl<L: Length, E: EncodeAs<T>, T, const N: usize> EncodeAs<[T; N]> for Seq<L, E> {
    #[inline]
    fn encode(values: &[T; N], writer: &mut Writer<'_>) -> Result<()> {
        if N > L::MAX {
            return Err(over_max(N, L::MAX));
        }
        if !L::IS_AUTO {
            L::write(N, writer)?;
        }
        E::__encode_items(values, writer)
    }
}

impl<'de, L: Length, E: DecodeAs<'de, T>, T, const N: usize> DecodeAs<'de, [T; N]> for Seq<L, E> {
    const MIN_SIZE: usize = E::MIN_SIZE.saturating_mul(N);

    #[inline]
    fn decode(reader: &mut Reader<'de>) -> Result<[T; N]> {
        if N > L::MAX {
            return Err(over_max(N, L::MAX));
        }
        if !L::IS_AUTO && !L::IS_REST {
            let start = reader.position();
            let len = L::read(reader)?;
            if len != N {
                return Err(wrong_len(len, N).at(start));
            }
        }
        let mut items = [const { None }; N];
        for (index, item) in items.iter_mut().enumerate() {
            *item = Some(decode_item::<E, T>(index, reader)?);
        }
        Ok(unwrap_all(items))
    }

    in_place!(
        [T; N] = Some(core::array::from_fn(|_| E::placeholder()))
            .filter(|items| items.iter().all(Option::is_some))
            .map(unwrap_all),
        |slot, input, reader| {
            let rest =
                if L::IS_AUTO || L::IS_REST { input } else { L::take(input).filter(|&(len, _)| len == N)?.1 };
            // One check of the length up front lets the compiler drop that of each item.
            if N > L::MAX || rest.len() < E::MIN_SIZE.saturating_mul(N) {
                return None;
            }
            slot.iter_mut().try_fold(rest, |rest, item| E::__fill(item, rest, reader))
        }
    );
}

#[inline]
#[allow(clippy::unreachable, reason = "both callers fill every slot")]
fn unwrap_all<T, const N: usize>(items: [Option<T>; N]) -> [T; N] {
    items.map(|item| item.unwrap_or_else(|| unreachable!()))
}

impl<L: Length, E: DescribeAs<T>, T, const N: usize> DescribeAs<[T; N]> for Seq<L, E> {
    const SCHEMA: &'static Schema = &Schema::List(
        match L::SCHEMA {
            schema::Length::Prefix(prefix) if !L::IS_AUTO => schema::Length::FixedPrefix(prefix, N),
            _ => schema::Length::Fixed(N),
        },
        E::SCHEMA,
    );
}

#[cold]
fn wrong_len(len: usize, expected: usize) -> Error {
    Error::new(ErrorKind::Invalid, format_args!("the length is {len}, but the array holds {expected}"))
}

/// An encoding that can write a map's entry from its two halves.
pub trait EncodeEntry<K, V> {
    fn encode_entry(key: &K, value: &V, writer: &mut Writer<'_>) -> Result<()>;
}

impl<A: EncodeAs<K>, B: EncodeAs<V>, K, V> EncodeEntry<K, V> for Pair<A, B> {
    fn encode_entry(key: &K, value: &V, writer: &mut Writer<'_>) -> Result<()> {
        A::encode(key, writer).map_err(|error| error.within_item(0))?;
        B::encode(value, writer).map_err(|error| error.within_item(1))
    }
}

impl<K: crate::Encode, V: crate::Encode> EncodeEntry<K, V> for Plain {
    fn encode_entry(key: &K, value: &V, writer: &mut Writer<'_>) -> Result<()> {
        <Pair<Self, Self>>::encode_entry(key, value, writer)
    }
}

/// Collections that are read as a `Vec` and then filled. `$insert` says whether its item was new: a duplicate
/// would be lost, so it is an error.
macro_rules! collection {
    (
        $ty:ty, [$($param:ident),*] [$($bounds:tt)*], $item:ty, $encoder:path,
        write: |$entry:pat_param, $writer:ident| $write:expr, insert: $insert:expr
    ) => {
        impl<L: Length, E: $encoder, $($param),*> EncodeAs<$ty> for Seq<L, E> {
            fn encode(values: &$ty, $writer: &mut Writer<'_>) -> Result<()> {
                L::write(values.len(), $writer)?;
                values.iter().enumerate().try_for_each(|(index, $entry)| {
                    $write.map_err(|error| error.within_item(index))
                })
            }
        }

        impl<'de, L: Length, E: DecodeAs<'de, $item>, $($param),*> DecodeAs<'de, $ty> for Seq<L, E>
        where
            $($bounds)*
        {
            const MIN_SIZE: usize = L::MIN_BYTES;

            fn decode(reader: &mut Reader<'de>) -> Result<$ty> {
                collect::<L, E, $item, $ty>(reader, $insert)
            }

            fn placeholder() -> Option<$ty> {
                Some(Default::default())
            }
        }

        impl<L: Length, E: DescribeAs<$item>, $($param),*> DescribeAs<$ty> for Seq<L, E> {
            const SCHEMA: &'static Schema = &Schema::List(L::SCHEMA, E::SCHEMA);
        }

        plain!([$($param,)*] $ty as Seq);
    };
}

fn collect<'de, L: Length, E: DecodeAs<'de, T>, T, C: Default>(
    reader: &mut Reader<'de>,
    insert: fn(&mut C, T) -> bool,
) -> Result<C> {
    let start = reader.position();
    let items = decode_vec::<L, E, T>(reader)?;
    if !items.is_empty() {
        // An upper bound for B-tree nodes that are half empty, and for a hash table while it doubles.
        reader.charge(items.len().saturating_mul(4).saturating_add(12).saturating_mul(size_of::<T>() + 8))?;
    }
    let mut collection = C::default();
    for (index, item) in items.into_iter().enumerate() {
        if !insert(&mut collection, item) {
            let error = Error::new(ErrorKind::Invalid, "the key is a duplicate; a `Vec` would keep both");
            return Err(error.at(start).within_item(index));
        }
    }
    Ok(collection)
}

collection!(VecDeque<T>, [T] [], T, EncodeAs<T>,
    write: |item, writer| E::encode(item, writer), insert: |queue, item| { queue.push_back(item); true });
collection!(BTreeSet<T>, [T] [T: Ord], T, EncodeAs<T>,
    write: |item, writer| E::encode(item, writer), insert: BTreeSet::insert);
collection!(BTreeMap<K, V>, [K, V] [K: Ord], (K, V), EncodeEntry<K, V>,
    write: |(key, value), writer| E::encode_entry(key, value, writer),
    insert: |map, (key, value)| map.insert(key, value).is_none());
#[cfg(feature = "std")]
collection!(HashSet<T, S>, [T, S] [T: Eq + Hash, S: BuildHasher + Default], T, EncodeAs<T>,
    write: |item, writer| E::encode(item, writer), insert: HashSet::insert);
#[cfg(feature = "std")]
collection!(HashMap<K, V, S>, [K, V, S] [K: Eq + Hash, S: BuildHasher + Default], (K, V), EncodeEntry<K, V>,
    write: |(key, value), writer| E::encode_entry(key, value, writer),
    insert: |map, (key, value)| map.insert(key, value).is_none());

plain!(@write [T,] [T] as Seq);
plain!([T,] Vec<T> as Seq);
plain!([T,] List<T> as Seq);
plain!([T, const N: usize,] [T; N] as Seq);
