//! The ways in which the length of a string or a list is known.

use core::marker::PhantomData;

use super::int::IntCodec;
use super::{Args, As, Int, VarUint};
use crate::read::edge::Reliance;
use crate::{Error, ErrorKind, Reader, Result, Writer, schema};

pub(crate) use sealed::LengthCodec;

/// How a [`Seq`](super::Seq) knows its length: [`Auto`], an [`Int`] prefix, [`Rest`] or [`Max`]. It cannot be
/// implemented elsewhere.
pub trait Length: LengthCodec {}

mod sealed {
    use super::{Args, Reader, Result, Writer, schema};
    use crate::write::end::{End, Stop};

    pub trait LengthCodec {
        const SCHEMA: schema::Length;
        const MIN_BYTES: usize;
        /// Whether an array, whose length is known, goes without it.
        const IS_AUTO: bool = false;
        /// Whether items run to the end of the input. `read` then returns the bytes left.
        const IS_REST: bool = false;
        const MAX: usize = usize::MAX;

        /// Splits a canonical length off the input.
        fn take<'de>(args: Args, input: &'de [u8], reader: &mut Reader<'de>) -> Option<(usize, &'de [u8])>;
        fn read(args: Args, reader: &mut Reader<'_>) -> Result<usize>;
        fn write(len: usize, args: Args, writer: &mut Writer<'_>) -> Result<()>;

        /// Called after the contents are written.
        #[inline]
        fn finish(writer: &Writer<'_>, end: &mut End) {
            if Self::IS_REST {
                end.stop_at(writer.position(), Stop::Rest, None);
            }
        }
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

/// `count = EXPR`: no prefix; the length comes in the field's [`Args`].
#[derive(Debug)]
pub enum Given {}

impl Length for Auto {}
impl Length for Rest {}
impl Length for Given {}
impl<const N: usize, L: Length> Length for Max<N, L> {}
impl<I: Int> Length for I {}

impl<I: Int> LengthCodec for I {
    const SCHEMA: schema::Length = schema::Length::Prefix(Self::NUMBER);
    const MIN_BYTES: usize = <Self as IntCodec>::MIN_BYTES;

    #[inline]
    fn take<'de>(_: Args, input: &'de [u8], reader: &mut Reader<'de>) -> Option<(usize, &'de [u8])> {
        Self::take_len(input, reader)
    }

    #[inline]
    fn read(_: Args, reader: &mut Reader<'_>) -> Result<usize> {
        Self::read_len(reader)
    }

    #[inline]
    fn write(len: usize, _: Args, writer: &mut Writer<'_>) -> Result<()> {
        Self::write_len(len, writer)
    }
}

impl LengthCodec for Auto {
    const SCHEMA: schema::Length = <As<u32, VarUint> as LengthCodec>::SCHEMA;
    const MIN_BYTES: usize = 1;
    const IS_AUTO: bool = true;

    #[inline]
    fn take<'de>(_: Args, input: &'de [u8], reader: &mut Reader<'de>) -> Option<(usize, &'de [u8])> {
        <As<u32, VarUint> as LengthCodec>::take(Args::NONE, input, reader)
    }

    #[inline]
    fn read(_: Args, reader: &mut Reader<'_>) -> Result<usize> {
        <As<u32, VarUint>>::read_len(reader)
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write(len: usize, _: Args, writer: &mut Writer<'_>) -> Result<()> {
        <As<u32, VarUint>>::write_len(len, writer)
    }
}

impl LengthCodec for Rest {
    const SCHEMA: schema::Length = schema::Length::Rest;
    const MIN_BYTES: usize = 0;
    const IS_REST: bool = true;

    #[inline]
    fn take<'de>(_: Args, input: &'de [u8], reader: &mut Reader<'de>) -> Option<(usize, &'de [u8])> {
        reader.rely_on(Reliance::End);
        Some((input.len(), input))
    }

    #[inline]
    fn read(_: Args, reader: &mut Reader<'_>) -> Result<usize> {
        reader.rely_on(Reliance::End);
        Ok(reader.rest.len())
    }

    #[inline]
    fn write(_: usize, _: Args, _: &mut Writer<'_>) -> Result<()> {
        Ok(())
    }
}

impl LengthCodec for Given {
    const SCHEMA: schema::Length = schema::Length::Given;
    const MIN_BYTES: usize = 0;

    #[inline]
    fn take<'de>(args: Args, input: &'de [u8], _: &mut Reader<'de>) -> Option<(usize, &'de [u8])> {
        Some((args.count()?, input))
    }

    #[inline]
    fn read(args: Args, reader: &mut Reader<'_>) -> Result<usize> {
        let count = args.count().or(reader.lent_count);
        count.ok_or_else(|| Error::new(ErrorKind::Invalid, "only a field with `count` has this length"))
    }

    /// With no count, any length is right. That is how a value is written to compare it with another.
    #[inline]
    fn write(len: usize, args: Args, writer: &mut Writer<'_>) -> Result<()> {
        let count = args.count().or(writer.cursor.output.lent_count.get()).unwrap_or(len);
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
    fn take<'de>(args: Args, input: &'de [u8], reader: &mut Reader<'de>) -> Option<(usize, &'de [u8])> {
        L::take(args, input, reader).filter(|&(len, _)| len <= N)
    }

    #[inline]
    fn read(args: Args, reader: &mut Reader<'_>) -> Result<usize> {
        let start = reader.position();
        let len = L::read(args, reader)?;
        if len > N { Err(over_max(len, N).at(start)) } else { Ok(len) }
    }

    #[inline]
    fn write(len: usize, args: Args, writer: &mut Writer<'_>) -> Result<()> {
        if len > N { Err(over_max(len, N)) } else { L::write(len, args, writer) }
    }
}

#[cold]
pub(super) fn over_max(len: usize, max: usize) -> Error {
    Error::new(ErrorKind::LimitExceeded, format_args!("the length {len} exceeds the field's max of {max}"))
}
