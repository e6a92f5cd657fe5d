//! The encoding that leaves everything to the type.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::macros::verbatim;
use super::verbatim::Verbatim;
use super::{Args, DecodeAs, DescribeAs, EncodeAs};
use crate::read::in_place::{Filled, fill, placeholder};
use crate::schema::Schema;
use crate::write::End;
use crate::{Decode, Describe, Encode, Reader, Result, Writer};

/// A type's own encoding: that of a field with no attribute.
#[derive(Debug)]
pub enum Plain {}

impl<T: Encode + ?Sized> EncodeAs<T> for Plain {
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn encode(value: &T, writer: &mut Writer<'_>) -> Result<()> {
        value.encode(writer)
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __encode_part(value: &T, _: Args, writer: &mut Writer<'_>, end: &mut End) -> Result<()> {
        value.__encode_part(writer, end)
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __encode_items(values: &[T], _: Args, writer: &mut Writer<'_>, end: &mut End) -> Result<()>
    where
        T: Sized,
    {
        T::__encode_items(values, writer, end)
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __encode_big(value: &T, writer: &mut Writer<'_>, end: &mut End) -> Result<()> {
        value.__encode_big(writer, end)
    }

    #[inline]
    fn __encode_big_items(values: &[T], writer: &mut Writer<'_>, end: &mut End) -> Result<()>
    where
        T: Sized,
    {
        T::__encode_big_items(values, writer, end)
    }

    #[inline]
    fn __is_never_empty() -> bool
    where
        T: Sized,
    {
        T::__is_never_empty()
    }

    #[inline]
    fn __verbatim() -> Option<Verbatim<T>>
    where
        T: Sized,
    {
        T::__verbatim()
    }
}

impl<'de, T: Decode<'de>> DecodeAs<'de, T> for Plain {
    const MIN_SIZE: usize = T::MIN_SIZE;
    const __IS_FIXED: bool = T::__IS_FIXED;

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn decode(reader: &mut Reader<'de>) -> Result<T> {
        T::decode(reader)
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __decode_items(count: usize, _: Args, reader: &mut Reader<'de>) -> Result<Vec<T>> {
        T::__decode_items(count, reader)
    }

    placeholder!(T, |asker| T::__placeholder(asker));
    verbatim!(T, T::__verbatim());
    fill!(always: T, |slot, _, input, reader| slot.__fill(input, reader));

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __fill_items(
        slot: &mut Vec<T>,
        count: usize,
        _: Args,
        input: &'de [u8],
        reader: &mut Reader<'de>,
    ) -> Filled<'de> {
        T::__fill_items(slot, count, input, reader)
    }

    #[inline]
    fn __decode_boxed(reader: &mut Reader<'de>) -> Result<Box<T>> {
        T::__decode_boxed(reader)
    }

    #[inline]
    fn __decode_big(reader: &mut Reader<'de>) -> Result<T> {
        T::__decode_big(reader)
    }

    #[inline]
    fn __fill_big(slot: &mut T, input: &'de [u8], reader: &mut Reader<'de>) -> Filled<'de> {
        slot.__fill_big(input, reader)
    }

    #[inline]
    fn __fill_big_items(
        slot: &mut Vec<T>,
        count: usize,
        input: &'de [u8],
        reader: &mut Reader<'de>,
    ) -> Filled<'de> {
        T::__fill_big_items(slot, count, input, reader)
    }

    #[inline]
    fn __decode_big_items(count: usize, reader: &mut Reader<'de>) -> Result<Vec<T>> {
        T::__decode_big_items(count, reader)
    }

    #[inline]
    fn __decode_big_boxed(reader: &mut Reader<'de>) -> Result<Box<T>> {
        T::__decode_big_boxed(reader)
    }
}

impl<T: Describe + ?Sized> DescribeAs<T> for Plain {
    const SCHEMA: &'static Schema = T::SCHEMA;
    const __BIG_SCHEMA: &'static Schema = T::__BIG_SCHEMA;
}
