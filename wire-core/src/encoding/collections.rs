//! Queues, sets and maps, which are read as a `Vec` and then filled from it.

use alloc::collections::{BTreeMap, BTreeSet, VecDeque};
#[cfg(feature = "std")]
use core::hash::{BuildHasher, Hash};
#[cfg(feature = "std")]
use std::collections::{HashMap, HashSet};

use super::items::{decode_vec, encode_last};
use super::macros::{decode, encode, plain};
use super::order::{BigOf, big_items};
use super::tuples::EncodeEntry;
use super::{Args, DecodeAs, DescribeAs, EncodeAs, Length, Seq};
use crate::schema::Schema;
use crate::write::End;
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

fn encode_all<L: Length, T>(
    items: impl ExactSizeIterator<Item = T>,
    args: Args,
    writer: &mut Writer<'_>,
    end: &mut End,
    write: impl Fn(T, Args, &mut Writer<'_>, &mut End) -> Result<()>,
) -> Result<()> {
    let len = items.len();
    L::write(len, args, writer)?;
    for (index, item) in items.enumerate() {
        let write = |writer: &mut Writer<'_>, end: &mut End| write(item, args.for_items(), writer, end);
        let written =
            if index + 1 == len { encode_last::<L>(writer, end, write) } else { write(writer, end) };
        written.map_err(|error| error.within_item(index))?;
    }
    L::finish(writer, end);
    Ok(())
}

fn collect<'de, L: Length, E: DecodeAs<'de, T>, T, C: Default>(
    args: Args,
    reader: &mut Reader<'de>,
    insert: fn(&mut C, T) -> Inserted,
) -> Result<C> {
    let start = reader.position();
    let items = decode_vec::<L, E, T>(args, reader)?;
    if !items.is_empty() {
        // An upper bound for B-tree nodes that are half empty, and for a hash table while it doubles.
        reader.charge(items.len().saturating_mul(4).saturating_add(12).saturating_mul(size_of::<T>() + 8))?;
    }
    let mut collection = C::default();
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

macro_rules! collection {
    (
        $ty:ty, [$($param:ident),*] [$($bounds:tt)*], $item:ty, $encoder:path,
        write: $write:expr, insert: $insert:expr
    ) => {
        impl<L: Length, E: $encoder, $($param),*> EncodeAs<$ty> for Seq<L, E> {
            encode!($ty, |values, args, writer, end| encode_all::<L, _>(values.iter(), args, writer, end, $write));
            big_items!(encode $ty);
        }

        impl<'de, L: Length, E: DecodeAs<'de, $item>, $($param),*> DecodeAs<'de, $ty> for Seq<L, E>
        where
            $($bounds)*
        {
            const MIN_SIZE: usize = L::MIN_BYTES;

            decode!($ty, |args, reader| collect::<L, E, $item, $ty>(args, reader, $insert));

            fn placeholder() -> Option<$ty> {
                Some(Default::default())
            }

            big_items!(decode $ty);
        }

        impl<L: Length, E: DescribeAs<$item>, $($param),*> DescribeAs<$ty> for Seq<L, E> {
            const SCHEMA: &'static Schema = &Schema::List(L::SCHEMA, E::SCHEMA);
            big_items!(describe $ty);
        }

        plain!([$($param,)*] $ty as Seq, or BigOf<Seq>);
    };
    (items $ty:ty, $params:tt $bounds:tt, $insert:expr) => {
        collection!($ty, $params $bounds, T, EncodeAs<T>,
            write: |item, args, writer, end| E::__encode_part(item, args, writer, end), insert: $insert);
    };
    (entries $ty:ty, $params:tt $bounds:tt, $insert:expr) => {
        collection!($ty, $params $bounds, (K, V), EncodeEntry<K, V>,
            write: |(key, value), args, writer, end| E::encode_entry(key, value, args, writer, end), insert: $insert);
    };
}

collection!(items VecDeque<T>, [T] [], |queue, item| {
    queue.push_back(item);
    Inserted::New
});
collection!(items BTreeSet<T>, [T] [T: Ord], |set, item| {
    let is_in_order = set.last().is_none_or(|last| *last < item);
    Inserted::new(set.insert(item), is_in_order)
});
collection!(entries BTreeMap<K, V>, [K, V] [K: Ord], |map, (key, value)| {
    let is_in_order = map.last_key_value().is_none_or(|(last, _)| *last < key);
    Inserted::new(map.insert(key, value).is_none(), is_in_order)
});
// A hash table has no order that a peer could know, so any will do.
#[cfg(feature = "std")]
collection!(items HashSet<T, S>, [T, S] [T: Eq + Hash, S: BuildHasher + Default],
    |set, item| Inserted::new(set.insert(item), true));
#[cfg(feature = "std")]
collection!(entries HashMap<K, V, S>, [K, V, S] [K: Eq + Hash, S: BuildHasher + Default],
    |map, (key, value)| Inserted::new(map.insert(key, value).is_none(), true));
