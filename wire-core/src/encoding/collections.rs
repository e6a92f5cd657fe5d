//! Sets and maps, which are read as a `Vec` and then filled from it.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;
#[cfg(feature = "std")]
use core::hash::{BuildHasher, Hash};
use core::mem;
#[cfg(feature = "std")]
use std::collections::{HashMap, HashSet};

use super::args::PairArgs;
use super::describe::schema;
use super::items::{decode_vec, encode_each};
use super::length::{LengthCodec, LengthForm, length};
use super::macros::{decode, describe, encode, fill, placeholder, plain};
use super::tuples::EncodeEntry;
use super::{Args, DecodeAs, DescribeAs, EncodeAs, Order, Seq};
use crate::schema::Schema;
use crate::write::{Findings, cursor};
use crate::{Error, ErrorKind, Reader, Result, Writer};

/// What became of an item that was put into a collection.
enum Inserted {
    New,
    /// It sorts before an earlier item, so it would be written back in another place.
    OutOfOrder,
    /// Its key was there already, so one of the two is lost.
    Duplicate,
}

impl Inserted {
    fn new(is_new: bool, is_in_order: bool) -> Self {
        match (is_new, is_in_order) {
            (false, _) => Self::Duplicate,
            (true, false) => Self::OutOfOrder,
            (true, true) => Self::New,
        }
    }
}

/// Refuses keys that differ in memory but have the same bytes, since a reader would take them for duplicates.
#[cold]
fn check_keys<'a, E: EncodeAs<K, A>, K: 'a, A: Args, O: Order>(
    keys: impl Iterator<Item = &'a K>,
    args: A,
    writer: &Writer<'_>,
) -> Result<()> {
    let mut seen = BTreeSet::new();
    for (index, key) in keys.enumerate() {
        let mut bytes = Vec::new();
        let settings = writer.cursor.output.settings;
        let written = cursor::append(&mut bytes, settings, |writer| {
            Findings::apart(|found| E::__encode::<O>(key, args, writer, found))
        });
        if written.is_ok() && !seen.insert(bytes) {
            let message = "the key has the same bytes as an earlier one, so it would be read as a duplicate";
            return Err(Error::new(ErrorKind::Invalid, message).within_item(index));
        }
    }
    Ok(())
}

/// Makes a collection of the items that were read at `start`. `begin` makes an empty one, or takes the items all at
/// once.
#[inline]
fn collect<T, C>(
    mut items: Vec<T>,
    start: usize,
    reader: &mut Reader<'_>,
    begin: impl FnOnce(&mut Vec<T>) -> C,
    insert: impl Fn(&mut C, T) -> Inserted,
) -> Result<C> {
    if !items.is_empty() {
        // An upper bound for B-tree nodes that are half empty, and for a hash table with its spare room.
        reader.charge(items.len().saturating_mul(4).saturating_add(12).saturating_mul(size_of::<T>() + 8))?;
    }
    let mut collection = begin(&mut items);
    for (index, item) in items.into_iter().enumerate() {
        let verdict = match insert(&mut collection, item) {
            Inserted::New => Ok(()),
            Inserted::OutOfOrder => {
                reader.tolerate(start, ErrorKind::NotCanonical, "the key is out of order")
            }
            Inserted::Duplicate => {
                Err(Error::new(ErrorKind::Invalid, "the key is a duplicate; a `Vec` would keep both")
                    .at(start))
            }
        };
        verdict.map_err(|error| error.within_item(index))?;
    }
    Ok(collection)
}

/// Builds a B-tree in one pass if the keys are in order. Any others are left to be inserted, which finds the one at
/// fault.
#[inline]
fn if_sorted<T, K: Ord, C: Default + FromIterator<T>>(items: &mut Vec<T>, key: impl Fn(&T) -> &K) -> C {
    if items.is_sorted_by(|a, b| key(a) < key(b)) { C::from_iter(mem::take(items)) } else { C::default() }
}

macro_rules! collection {
    (
        $ty:ty, [$($param:ident),*] [$($bounds:tt)*], $item:ty, [$($encoder:tt)*],
        write: $write:ident, check: $check:expr, begin: $begin:expr, insert: $insert:expr
    ) => {
        impl<L: LengthCodec<A>, E, A: Args, $($param),*> EncodeAs<$ty, A> for Seq<L, E>
        where
            $($encoder)*
        {
            encode!($ty, A, |values, args, writer, found| {
                let check: fn(&$ty, L::Items, &Writer<'_>) -> Result<()> = $check;
                let before = found.take_changes();
                encode_each::<L, _, A, O>(values.iter(), args, writer, found, E::$write::<O>)?;
                if found.add_changes(before).any() { check(values, L::for_items(args), writer) } else { Ok(()) }
            });
        }

        impl<'de, L: LengthCodec<A>, E: DecodeAs<'de, $item, L::Items>, A: Args, $($param),*> DecodeAs<'de, $ty, A>
            for Seq<L, E>
        where
            $($bounds)*
        {
            const MIN_SIZE: usize = L::MIN_BYTES;

            decode!($ty, A, |args, reader| {
                let start = reader.position();
                collect::<$item, $ty>(decode_vec::<L, E, $item, A, O>(args, reader)?, start, reader, $begin, $insert)
            });
            placeholder!($ty, Some(Default::default()));
            fill!($ty, A, |slot, args, input, reader| {
                reader.rest = input;
                let (start, mut items) = (reader.position(), Vec::new());
                let rest = <Self as DecodeAs<'de, Vec<$item>, A>>::__fill::<O>(&mut items, args, input, reader)?;
                *slot = collect::<$item, $ty>(items, start, reader, $begin, $insert).ok()?;
                Some(rest)
            });
        }

        describe!([L: LengthForm, E: DescribeAs<$item>, $($param),*] Seq<L, E>, $ty,
            &Schema::List(length::<L, O>(), schema::<E, $item, O>()));
        plain!([$($param),*] $ty as Seq);
    };
    (items $ty:ty, $params:tt $bounds:tt, $begin:expr, $insert:expr) => {
        collection!($ty, $params $bounds, T, [E: EncodeAs<T, L::Items>], write: __encode,
            check: |set, args, writer| check_keys::<E, T, _, O>(set.iter(), args, writer),
            begin: $begin, insert: $insert);
    };
    (entries $ty:ty, $params:tt $bounds:tt, $begin:expr, $insert:expr) => {
        collection!($ty, $params $bounds, (K, V), [L::Items: PairArgs, E: EncodeEntry<K, V, L::Items>], write: encode_entry,
            check: |map, args, writer| check_keys::<E::Key, K, _, O>(map.keys(), args.halves().0, writer),
            begin: $begin, insert: $insert);
    };
}

collection!(items BTreeSet<T>, [T] [T: Ord], |items| if_sorted(items, |item| item), |set, item| {
    let is_in_order = set.last().is_none_or(|last| *last < item);
    Inserted::new(set.insert(item), is_in_order)
});
collection!(entries BTreeMap<K, V>, [K, V] [K: Ord], |entries| if_sorted(entries, |(key, _)| key), |map, (key, value)| {
    let is_in_order = map.last_key_value().is_none_or(|(last, _)| *last < key);
    Inserted::new(map.insert(key, value).is_none(), is_in_order)
});
// A hash table has no order that a peer could know, so any will do.
#[cfg(feature = "std")]
collection!(items HashSet<T, S>, [T, S] [T: Eq + Hash, S: BuildHasher + Default],
    |items| HashSet::with_capacity_and_hasher(items.len(), S::default()),
    |set, item| Inserted::new(set.insert(item), true));
#[cfg(feature = "std")]
collection!(entries HashMap<K, V, S>, [K, V, S] [K: Eq + Hash, S: BuildHasher + Default],
    |entries| HashMap::with_capacity_and_hasher(entries.len(), S::default()),
    |map, (key, value)| Inserted::new(map.insert(key, value).is_none(), true));
