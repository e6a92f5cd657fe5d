//! Arrays, whose length is part of their type.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::items::decode_item;
use super::length::over_max;
use super::macros::{decode, encode, plain, verbatim};
use super::order::{BigOf, big_items};
use super::{Args, DecodeAs, DescribeAs, EncodeAs, Length, Seq};
use crate::read::in_place::{fill, placeholder};
use crate::schema::{self, Schema};
use crate::{Error, ErrorKind, Reader, Result};

/// Whether an array under `L` has a length to write and check: a prefix that was asked for, or a `count`.
const fn has_length<L: Length>() -> bool {
    !L::IS_AUTO && !L::IS_REST
}

/// Whether an array of `N` under `L` is always its items and nothing else.
const fn is_bare<L: Length, const N: usize>() -> bool {
    !has_length::<L>() && N <= L::MAX
}

impl<L: Length, E: EncodeAs<T>, T, const N: usize> EncodeAs<[T; N]> for Seq<L, E> {
    encode!([T; N], |values, args, writer, end| {
        if N > L::MAX {
            return Err(over_max(N, L::MAX));
        }
        if const { has_length::<L>() } {
            L::write(N, args, writer)?;
        }
        E::__encode_items(values, args.for_items(), writer, end)
    });
    verbatim!([T; N], E::__verbatim().filter(|_| is_bare::<L, N>())?.of_array());
    big_items!(encode [T; N]);
}

impl<'de, L: Length, E: DecodeAs<'de, T>, T, const N: usize> DecodeAs<'de, [T; N]> for Seq<L, E> {
    const MIN_SIZE: usize = E::MIN_SIZE.saturating_mul(N);
    const __IS_FIXED: bool = E::__IS_FIXED && !has_length::<L>();

    decode!([T; N], |args, reader| {
        read_length::<L, N>(args, reader)?;
        let mut items = [const { None }; N];
        for (index, item) in items.iter_mut().enumerate() {
            *item = Some(decode_item::<E, T>(index, args.for_items(), reader)?);
        }
        Ok(unwrap_all(items))
    });

    verbatim!([T; N], E::__verbatim().filter(|_| is_bare::<L, N>())?.of_array());
    placeholder!([T; N], |asker| {
        let items = core::array::from_fn(|_| E::__placeholder(asker));
        if items.iter().all(Option::is_some) { Some(unwrap_all(items)) } else { None }
    });

    fill!([T; N], |slot, args, input, reader| {
        let (len, rest) =
            if const { has_length::<L>() } { L::take(args, input, reader)? } else { (N, input) };
        // One check of the bytes left up front lets the compiler drop that of each item.
        if len != N || N > L::MAX || rest.len() < E::MIN_SIZE.saturating_mul(N) {
            return None;
        }
        slot.iter_mut().try_fold(rest, |rest, item| E::__fill(item, args.for_items(), rest, reader))
    });

    fn __decode_boxed(reader: &mut Reader<'de>) -> Result<Box<[T; N]>> {
        reader.nested_for::<T, _>(|reader| {
            read_length::<L, N>(Args::NONE, reader)?;
            let mut items = Vec::with_capacity(N);
            for index in 0..N {
                items.push(decode_item::<E, T>(index, Args::NONE, reader)?);
            }
            items.try_into().map_err(|items: Vec<T>| wrong_len(items.len(), N))
        })
    }

    big_items!(decode [T; N]);
}

/// Reads the length, if there is one, and checks that it is `N`.
#[inline]
fn read_length<L: Length, const N: usize>(args: Args, reader: &mut Reader<'_>) -> Result<()> {
    if N > L::MAX {
        return Err(over_max(N, L::MAX));
    }
    let start = reader.position();
    let len = if const { has_length::<L>() } { L::read(args, reader)? } else { N };
    if len == N { Ok(()) } else { Err(wrong_len(len, N).at(start)) }
}

#[inline]
#[allow(clippy::unreachable, reason = "both callers fill every slot")]
fn unwrap_all<T, const N: usize>(mut items: [Option<T>; N]) -> [T; N] {
    // `map` would stay a call, and copy the array twice.
    core::array::from_fn(|index| {
        items.get_mut(index).and_then(Option::take).unwrap_or_else(|| unreachable!())
    })
}

impl<L: Length, E: DescribeAs<T>, T, const N: usize> DescribeAs<[T; N]> for Seq<L, E> {
    const SCHEMA: &'static Schema = &Schema::List(
        match L::SCHEMA {
            schema::Length::Prefix(prefix) if !L::IS_AUTO => schema::Length::FixedPrefix(prefix, N),
            _ => schema::Length::Fixed(N),
        },
        E::SCHEMA,
    );
    big_items!(describe [T; N]);
}

plain!([T, const N: usize,] [T; N] as Seq, or BigOf<Seq>);

#[cold]
fn wrong_len(len: usize, expected: usize) -> Error {
    Error::new(ErrorKind::Invalid, format_args!("the length is {len}, but the array holds {expected}"))
}
