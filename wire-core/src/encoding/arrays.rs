//! Arrays, whose length is part of their type.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::describe::schema;
use super::items::{decode_one_of, encode_items, read_charged};
use super::length::{LengthCodec, LengthForm, length, over_max};
use super::macros::{cells, decode, describe, encode, fill, placeholder, plain, sizes};
use super::sizes::Sizes;
use super::{Args, DecodeAs, DescribeAs, EncodeAs, Little, Order, Seq};
use crate::schema::{Length, Schema};
use crate::{Error, ErrorKind, Reader, Result};

/// Whether an array under `L` has a length to write and check: a prefix that was asked for, or a `count`.
const fn has_length<L: LengthForm>() -> bool {
    !L::IS_AUTO && !L::IS_REST
}

/// Whether an array of `N` under `L` is always its items and nothing else.
const fn is_bare<L: LengthForm, const N: usize>() -> bool {
    !has_length::<L>() && N <= L::MAX
}

impl<L: LengthCodec<A>, E: EncodeAs<T, L::Items>, T, A: Args, const N: usize> EncodeAs<[T; N], A>
    for Seq<L, E>
{
    encode!([T; N], A, |values, args, writer, found| {
        if N > L::MAX {
            return Err(over_max(N, L::MAX));
        }
        if const { has_length::<L>() } {
            L::write::<O>(N, args, writer)?;
        }
        encode_items::<E, T, _, O>(values, 0, L::for_items(args), writer, found)
    });
    cells!([T; N], E::__cells::<O>().filter(|_| is_bare::<L, N>())?.of_array());
}

impl<'de, L: LengthCodec<A>, E: DecodeAs<'de, T, L::Items>, T, A: Args, const N: usize>
    DecodeAs<'de, [T; N], A> for Seq<L, E>
{
    const MIN_SIZE: usize = E::MIN_SIZE.saturating_mul(N);
    const __IS_FIXED: bool = E::__IS_FIXED && !has_length::<L>();
    const __IS_ASSEMBLED: bool = E::__IS_ASSEMBLED;

    sizes!(
        match L::SCHEMA {
            Length::Prefix(form) if !L::IS_AUTO => Sizes::number(form, N),
            _ => Sizes::NOTHING,
        }
        .then(E::__BITS.times(N, N))
    );
    decode!([T; N], A, |args, reader| {
        read_length::<L, A, O, N>(args, reader)?;
        if let Some(cells) = E::__cells::<O>().and_then(|cells| cells.for_exact(reader)?.of_array::<N>())
            && let Some(values) = cells.take(&mut reader.rest)
        {
            return Ok(values);
        }
        let mut items = [const { None }; N];
        for (index, item) in items.iter_mut().enumerate() {
            *item = Some(decode_one_of::<E, T, _, O>(index, N, L::for_items(args), reader)?);
        }
        Ok(unwrap_all(items))
    });

    placeholder!([T; N], {
        if let Some(cells) = E::__cells::<Little>().and_then(|cells| cells.of_array::<N>()) {
            return Some(cells.zeroed());
        }
        let items = core::array::from_fn(|_| E::placeholder());
        if items.iter().all(Option::is_some) { Some(unwrap_all(items)) } else { None }
    });

    fill!([T; N], A, |slot, args, input, reader| {
        let (len, rest) =
            if const { has_length::<L>() } { L::take::<O>(args, input, reader)? } else { (N, input) };
        // One check of the bytes left up front lets the compiler drop that of each item.
        if len != N || N > L::MAX || rest.len() < E::MIN_SIZE.saturating_mul(N) {
            return None;
        }
        match E::__cells::<O>().and_then(|cells| cells.for_in_place(reader)?.of_array::<N>()) {
            Some(cells) => cells.fill(slot, rest),
            None => slot
                .iter_mut()
                .try_fold(rest, |rest, item| E::__fill::<O>(item, L::for_items(args), rest, reader)),
        }
    });

    #[inline]
    fn __decode_boxed<O: Order>(args: A, reader: &mut Reader<'de>) -> Result<Box<[T; N]>> {
        reader.nested_for::<T, _>(|reader| {
            read_length::<L, A, O, N>(args, reader)?;
            let items = read_charged::<E, T, _, O>(N, N, L::for_items(args), reader)?;
            items.try_into().map_err(|items: Vec<T>| wrong_len(items.len(), N))
        })
    }

    cells!([T; N], E::__cells::<O>().filter(|_| is_bare::<L, N>())?.of_array());
}

/// Reads the length, if there is one, and checks that it is `N`.
#[inline]
fn read_length<L: LengthCodec<A>, A, O: Order, const N: usize>(
    args: A,
    reader: &mut Reader<'_>,
) -> Result<()> {
    if N > L::MAX {
        return Err(over_max(N, L::MAX));
    }
    let start = reader.position();
    let len = if const { has_length::<L>() } { L::read::<O>(args, reader)? } else { N };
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

describe!([L: LengthForm, E: DescribeAs<T>, T, const N: usize] Seq<L, E>, [T; N], &Schema::List(
    match length::<L, O>() {
        Length::Prefix(prefix) if !L::IS_AUTO => Length::FixedPrefix(prefix, N),
        _ => Length::Fixed(N),
    },
    schema::<E, T, O>(),
));

plain!([T, const N: usize] [T; N] as Seq);

#[cold]
fn wrong_len(len: usize, expected: usize) -> Error {
    Error::new(ErrorKind::Invalid, format_args!("the length is {len}, but the array holds {expected}"))
}
