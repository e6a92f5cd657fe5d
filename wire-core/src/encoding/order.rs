//! The byte order of a whole type.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::marker::PhantomData;

use super::macros::{decode, encode};
use super::{Args, DecodeAs, DescribeAs, EncodeAs, Plain};
use crate::read::in_place::{Filled, fill, placeholder};
use crate::read::trace::Note;
use crate::schema::Schema;
use crate::write::End;
use crate::{Reader, Result, Writer};

/// What [`Plain`] is in a type with `be`.
///
/// Each method of the traits that could differ by byte order has a hidden twin. Numbers and the standard containers
/// define those. Any other type leaves them at their defaults, and so keeps its own order.
pub type Big = BigOf<Plain>;

/// The twins of the encoding `E`, as an encoding. It needs no bound but that on `E`, so a container's impls ask no more
/// of their items than they would without it.
#[derive(Debug)]
pub struct BigOf<E: ?Sized>(PhantomData<E>);

/// The encodings that an attribute-free item can have, which strings and bytes ignore.
pub trait Unmarked {}

impl Unmarked for Plain {}
impl Unmarked for Big {}

impl<E: EncodeAs<T> + ?Sized, T: ?Sized> EncodeAs<T> for BigOf<E> {
    encode!(always: T, |value, _, writer, end| E::__encode_big(value, writer, end));

    #[inline]
    fn __encode_items(values: &[T], _: Args<'_>, writer: &mut Writer<'_>, end: &mut End) -> Result<()>
    where
        T: Sized,
    {
        E::__encode_big_items(values, writer, end)
    }

    #[inline]
    fn __is_never_empty() -> bool
    where
        T: Sized,
    {
        E::__is_never_empty()
    }
}

impl<'de, E: DecodeAs<'de, T> + ?Sized, T> DecodeAs<'de, T> for BigOf<E> {
    const MIN_SIZE: usize = E::MIN_SIZE;
    const __IS_FIXED: bool = E::__IS_FIXED;

    decode!(T, |_, reader| E::__decode_big(reader));
    placeholder!(T, |asker| E::__placeholder(asker));
    fill!(T, |slot, _, input, reader| E::__fill_big(slot, input, reader));

    #[inline]
    fn __decode_items(count: usize, _: Args<'_>, reader: &mut Reader<'de>) -> Result<Vec<T>> {
        E::__decode_big_items(count, reader)
    }

    #[inline]
    fn __fill_items(
        slot: &mut Vec<T>,
        count: usize,
        _: Args<'_>,
        input: &'de [u8],
        reader: &mut Reader<'de>,
    ) -> Filled<'de> {
        E::__fill_big_items(slot, count, input, reader)
    }

    #[inline]
    fn __decode_boxed(reader: &mut Reader<'de>) -> Result<Box<T>> {
        E::__decode_big_boxed(reader)
    }
}

impl<E: DescribeAs<T>, T: ?Sized> DescribeAs<T> for BigOf<E> {
    const SCHEMA: &'static Schema = E::__BIG_SCHEMA;
}

/// Defines the twins in one of a container's impls for `Seq<L, E>`, as the same container of `BigOf<E>`.
macro_rules! big_items {
    (encode $ty:ty) => {
        #[inline]
        fn __encode_big(
            value: &$ty,
            writer: &mut $crate::Writer<'_>,
            end: &mut $crate::write::End,
        ) -> Result<()> {
            <Seq<L, BigOf<E>>>::__encode_part(value, Args::NONE, writer, end)
        }
    };
    (decode $ty:ty) => {
        #[inline]
        fn __decode_big(reader: &mut $crate::Reader<'de>) -> Result<$ty> {
            <Seq<L, BigOf<E>>>::decode(reader)
        }

        #[inline]
        fn __fill_big(
            slot: &mut $ty,
            input: &'de [u8],
            reader: &mut $crate::Reader<'de>,
        ) -> Option<&'de [u8]> {
            <Seq<L, BigOf<E>>>::__fill(slot, Args::NONE, input, reader)
        }

        #[inline]
        fn __decode_big_boxed(reader: &mut $crate::Reader<'de>) -> Result<alloc::boxed::Box<$ty>> {
            <Seq<L, BigOf<E>>>::__decode_boxed(reader)
        }
    };
    (describe $ty:ty) => {
        const __BIG_SCHEMA: &'static Schema = <Seq<L, BigOf<E>> as DescribeAs<$ty>>::SCHEMA;
    };
}
pub(super) use big_items;

/// `big_if`: the encoding `B` if the field's [`Args`] say big-endian, and otherwise `L`. The two differ in nothing
/// else, so they have the same sizes and placeholders.
#[derive(Debug)]
pub struct EitherOrder<B, L>(PhantomData<(B, L)>);

impl<B: EncodeAs<T>, L: EncodeAs<T>, T: ?Sized> EncodeAs<T> for EitherOrder<B, L> {
    encode!(T, |value, args, writer, end| match args.values().is_big {
        true => B::__encode_part(value, args, writer, end),
        false => L::__encode_part(value, args, writer, end),
    });
}

impl<'de, B: DecodeAs<'de, T>, L: DecodeAs<'de, T>, T> DecodeAs<'de, T> for EitherOrder<B, L> {
    const MIN_SIZE: usize = L::MIN_SIZE;
    const __IS_FIXED: bool = L::__IS_FIXED;

    decode!(T, |args, reader| {
        let is_big = args.values().is_big;
        reader.note(Note::IsBig(is_big));
        if is_big { B::__decode_part(args, reader) } else { L::__decode_part(args, reader) }
    });
    placeholder!(T, |asker| L::__placeholder(asker));
    fill!(T, |slot, args, input, reader| match args.values().is_big {
        true => B::__fill(slot, args, input, reader),
        false => L::__fill(slot, args, input, reader),
    });
}

impl<B: DescribeAs<T>, L: DescribeAs<T>, T: ?Sized> DescribeAs<T> for EitherOrder<B, L> {
    const SCHEMA: &'static Schema = &Schema::EitherOrder(B::SCHEMA, L::SCHEMA);
}
