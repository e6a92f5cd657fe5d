//! The encoding that leaves everything to the type.

use alloc::boxed::Box;

use super::describe::Described;
use super::macros::{bulk, cells, fill, placeholder, sizes};
use super::{DecodeAs, DescribeAs, EncodeAs, Order};
use crate::schema::Schema;
use crate::write::Findings;
use crate::{Decode, Describe, Encode, Reader, Result, Writer};

/// A type's own encoding: that of a field with no attribute.
#[derive(Debug)]
pub enum Plain {}

impl<T: Encode + ?Sized> EncodeAs<T> for Plain {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn encode(value: &T, writer: &mut Writer<'_>) -> Result<()> {
        value.encode(writer)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __encode<O: Order>(value: &T, (): (), writer: &mut Writer<'_>, found: Findings<'_>) -> Result<()> {
        value.__encode::<O>(writer, found)
    }

    cells!(T, T::__cells::<O>());
    bulk!(write: T, |values, writer| T::__write_bulk(values, writer));
}

impl<'de, T: Decode<'de>> DecodeAs<'de, T> for Plain {
    const MIN_SIZE: usize = T::MIN_SIZE;
    const __IS_FIXED: bool = T::__IS_FIXED;
    const __IS_ASSEMBLED: bool = T::__IS_ASSEMBLED;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn decode(reader: &mut Reader<'de>) -> Result<T> {
        T::decode(reader)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __decode<O: Order>((): (), reader: &mut Reader<'de>) -> Result<T> {
        T::__decode::<O>(reader)
    }

    #[inline]
    fn __decode_boxed<O: Order>((): (), reader: &mut Reader<'de>) -> Result<Box<T>> {
        T::__decode_boxed::<O>(reader)
    }

    sizes!(T::__BITS.aligned(1));
    placeholder!(T, T::placeholder());
    fill!(always: T, (), |slot, (), input, reader| slot.__fill::<O>(input, reader));
    cells!(T, T::__cells::<O>());
    bulk!(take: T, |count, input| T::__take_bulk(count, input));
}

impl<T: Describe + ?Sized> DescribeAs<T> for Plain {
    const SCHEMA: &'static Schema = T::SCHEMA;

    fn __schema<O: Order>() -> impl Described {
        T::__schema::<O>()
    }
}

/// The own encoding of a type that no key applies to, such as `bool`.
#[derive(Debug)]
pub enum Own {}
