//! The ways in which the length of a string or a list is known.

use core::marker::PhantomData;

use super::int::{Form, IntCodec};
use super::{As, Integer, VarUint};
use crate::{Error, ErrorKind, Reader, Result, Writer, schema};

pub(crate) use sealed::LengthCodec;

/// How a [`Seq`](super::Seq) knows its length: [`Auto`], an [`As`] prefix, [`Rest`] or [`Max`]. It cannot be
/// implemented elsewhere.
pub trait Length: LengthCodec {}

mod sealed {
    use super::{Reader, Result, Writer, schema};

    pub trait LengthCodec {
        const SCHEMA: schema::Length;
        const MIN_BYTES: usize;
        /// Whether an array, whose length is known, goes without it.
        const IS_AUTO: bool = false;
        /// Whether items run to the end of the input. `read` then returns the bytes left.
        const IS_REST: bool = false;
        const MAX: usize = usize::MAX;

        /// Splits a canonical length off the input.
        fn take(input: &[u8]) -> Option<(usize, &[u8])>;
        fn read(reader: &mut Reader<'_>) -> Result<usize>;
        fn write(len: usize, writer: &mut Writer<'_>) -> Result<()>;
    }
}

/// The default: a `varuint` prefix, or none for an array.
#[derive(Debug)]
pub enum Auto {}

/// `rest`: no prefix; the value runs to the end of the input, or of the enclosing `sized` field.
#[derive(Debug)]
pub enum Rest {}

/// `max = N`: the length `L`, which may be at most `N` both ways.
#[derive(Debug)]
pub struct Max<const N: usize, L = Auto>(PhantomData<L>);

/// `count = EXPR`: the derived code hands the length over in the reader or the writer.
#[derive(Debug)]
pub enum Given {}

impl Length for Auto {}
impl Length for Rest {}
impl Length for Given {}
impl<const N: usize, L: Length> Length for Max<N, L> {}
impl<W: Integer, E: Form<W>> Length for As<W, E> {}

impl<W: Integer, E: Form<W>> LengthCodec for As<W, E> {
    const SCHEMA: schema::Length = schema::Length::Prefix(Self::NUMBER);
    const MIN_BYTES: usize = <Self as IntCodec>::MIN_BYTES;

    #[inline]
    fn take(input: &[u8]) -> Option<(usize, &[u8])> {
        let (len, rest) = Self::take_int(input)?;
        Some((len.try_into().ok()?, rest))
    }

    #[inline]
    fn read(reader: &mut Reader<'_>) -> Result<usize> {
        Self::read_len(reader)
    }

    #[inline]
    fn write(len: usize, writer: &mut Writer<'_>) -> Result<()> {
        Self::write_len(len, writer)
    }
}

impl LengthCodec for Auto {
    const SCHEMA: schema::Length = <As<u32, VarUint> as LengthCodec>::SCHEMA;
    const MIN_BYTES: usize = 1;
    const IS_AUTO: bool = true;

    #[inline]
    fn take(input: &[u8]) -> Option<(usize, &[u8])> {
        <As<u32, VarUint>>::take(input)
    }

    #[inline]
    fn read(reader: &mut Reader<'_>) -> Result<usize> {
        <As<u32, VarUint>>::read_len(reader)
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write(len: usize, writer: &mut Writer<'_>) -> Result<()> {
        <As<u32, VarUint>>::write_len(len, writer)
    }
}

impl LengthCodec for Rest {
    const SCHEMA: schema::Length = schema::Length::Rest;
    const MIN_BYTES: usize = 0;
    const IS_REST: bool = true;

    #[inline]
    fn take(input: &[u8]) -> Option<(usize, &[u8])> {
        Some((input.len(), input))
    }

    #[inline]
    fn read(reader: &mut Reader<'_>) -> Result<usize> {
        Ok(reader.rest.len())
    }

    #[inline]
    fn write(_: usize, _: &mut Writer<'_>) -> Result<()> {
        Ok(())
    }
}

impl LengthCodec for Given {
    const SCHEMA: schema::Length = schema::Length::Given;
    const MIN_BYTES: usize = 0;

    #[inline]
    fn take(_: &[u8]) -> Option<(usize, &[u8])> {
        None
    }

    #[inline]
    fn read(reader: &mut Reader<'_>) -> Result<usize> {
        Ok(reader.given_count)
    }

    #[inline]
    fn write(len: usize, writer: &mut Writer<'_>) -> Result<()> {
        let count = writer.cursor.output.given_count.get();
        if len == count {
            return Ok(());
        }
        Err(Error::new(ErrorKind::Invalid, format_args!("the length is {len}, but its `count` says {count}")))
    }
}

impl<const N: usize, L: Length> LengthCodec for Max<N, L> {
    const SCHEMA: schema::Length = L::SCHEMA;
    const MIN_BYTES: usize = L::MIN_BYTES;
    const IS_AUTO: bool = L::IS_AUTO;
    const IS_REST: bool = L::IS_REST;
    const MAX: usize = N;

    #[inline]
    fn take(input: &[u8]) -> Option<(usize, &[u8])> {
        L::take(input).filter(|&(len, _)| len <= N)
    }

    #[inline]
    fn read(reader: &mut Reader<'_>) -> Result<usize> {
        let start = reader.position();
        let len = L::read(reader)?;
        if len > N { Err(over_max(len, N).at(start)) } else { Ok(len) }
    }

    #[inline]
    fn write(len: usize, writer: &mut Writer<'_>) -> Result<()> {
        if len > N { Err(over_max(len, N)) } else { L::write(len, writer) }
    }
}

#[cold]
pub(super) fn over_max(len: usize, max: usize) -> Error {
    Error::new(ErrorKind::LimitExceeded, format_args!("the length {len} exceeds the field's max of {max}"))
}
