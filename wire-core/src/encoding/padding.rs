//! Zeros before or after a value.

use core::marker::PhantomData;

use super::macros::{decode, encode};
use super::{DecodeAs, DescribeAs, EncodeAs};
use crate::error::ByteCount;
use crate::read::in_place::{self, Filled, fill, placeholder};
use crate::read::trace::Note;
use crate::schema::Schema;
use crate::write::End;
use crate::{Error, ErrorKind, Reader, Result};

/// How many bytes lie between `offset` and the next multiple of `align`.
#[inline]
pub(crate) const fn gap(offset: usize, align: usize) -> usize {
    match offset.checked_rem(align) {
        None | Some(0) => 0,
        Some(past) => align - past,
    }
}

impl Reader<'_> {
    /// Reads padding. Only strict mode requires it to be zeros.
    pub(crate) fn read_padding(&mut self, len: usize) -> Result<()> {
        let start = self.position();
        match self.read_bytes(len)?.iter().position(|&byte| byte != 0) {
            Some(index) => self.tolerate(start + index, ErrorKind::NotCanonical, "the padding isn't zeros"),
            None => Ok(()),
        }
    }
}

/// `align = N`: zeros until the offset in the struct or the variant is a multiple of `N`, then the value.
#[derive(Debug)]
pub struct Aligned<const N: usize, E>(PhantomData<E>);

impl<const N: usize, E: EncodeAs<T>, T> EncodeAs<T> for Aligned<N, E> {
    encode!(T, |value, args, writer, end| {
        writer.write_zeros(gap(args.values().offset, N));
        E::__encode_part(value, args, writer, end)
    });
}

impl<'de, const N: usize, E: DecodeAs<'de, T>, T> DecodeAs<'de, T> for Aligned<N, E> {
    const MIN_SIZE: usize = E::MIN_SIZE;

    decode!(T, |args, reader| {
        reader.read_padding(gap(args.values().offset, N))?;
        E::__decode_part(args, reader)
    });
    placeholder!(T, |asker| E::__placeholder(asker));
    fill!(T, |slot, args, input, reader| {
        let rest = in_place::padding(gap(args.values().offset, N), input, reader)?;
        E::__fill(slot, args, rest, reader)
    });
}

impl<const N: usize, E: DescribeAs<T>, T> DescribeAs<T> for Aligned<N, E> {
    const SCHEMA: &'static Schema = &Schema::Aligned(N, E::SCHEMA);
}

/// `pad_to = N`: the value, then zeros up to `N` bytes in all.
#[derive(Debug)]
pub struct Padded<const N: usize, E>(PhantomData<E>);

impl<const N: usize, E: EncodeAs<T>, T> EncodeAs<T> for Padded<N, E> {
    encode!(T, |value, args, writer, _| {
        let (start, mut end) = (writer.position(), End::ANYWHERE);
        E::__encode_part(value, args, writer, &mut end)?;
        let len = writer.position() - start;
        writer.write_zeros(N.checked_sub(len).ok_or_else(|| too_long(len, N).at(start))?);
        end.check(|| writer.position())
    });
}

#[cold]
pub(crate) fn too_long(len: usize, size: usize) -> Error {
    let message = format_args!("the value takes {}, but `pad_to` allows {size}", ByteCount(len));
    Error::new(ErrorKind::OutOfRange, message)
}

impl<'de, const N: usize, E: DecodeAs<'de, T>, T> DecodeAs<'de, T> for Padded<N, E> {
    const MIN_SIZE: usize = N;
    const __IS_FIXED: bool = true;

    decode!(T, |args, reader| reader.read_sized(N, |reader| {
        args.count().into_iter().for_each(|count| reader.note(Note::Count(count)));
        let value = E::__decode_part(args, reader)?;
        reader.read_padding(reader.rest().len()).map(|()| value)
    }));
    placeholder!(T, |asker| E::__placeholder(asker));
    fill!(T, |slot, args, input, reader| reader.fill_sized(N, input, |inside, reader| -> Filled<'de> {
        let left = E::__fill(slot, args, inside, reader)?;
        in_place::padding(left.len(), left, reader)
    }));
}

impl<const N: usize, E: DescribeAs<T>, T> DescribeAs<T> for Padded<N, E> {
    const SCHEMA: &'static Schema = &Schema::Padded(N, E::SCHEMA);
}
