//! Zeros before or after a value.

use core::marker::PhantomData;

use super::describe::schema;
use super::in_place;
use super::macros::{decode, describe, encode, fill, placeholder, sizes};
use super::{Args, DecodeAs, DescribeAs, EncodeAs};
use crate::error::ByteCount;
use crate::schema::Schema;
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

/// `align = N`: zeros until the offset in the struct or the variant is a multiple of `N`, then the value. Its
/// argument is that offset.
#[derive(Debug)]
pub struct Aligned<const N: usize, E>(PhantomData<E>);

impl<const N: usize, E: EncodeAs<T, A>, T, A: Args> EncodeAs<T, (usize, A)> for Aligned<N, E> {
    encode!(T, (usize, A), |value, (offset, args), writer, found| {
        writer.write_zeros(gap(offset, N));
        E::__encode::<O>(value, args, writer, found)
    });
}

impl<'de, const N: usize, E: DecodeAs<'de, T, A>, T, A: Args> DecodeAs<'de, T, (usize, A)> for Aligned<N, E> {
    const MIN_SIZE: usize = E::MIN_SIZE;
    const __IS_ASSEMBLED: bool = E::__IS_ASSEMBLED;

    // The derived code adds the padding, since it knows the sizes before the field.
    sizes!(E::__BITS);
    decode!(T, (usize, A), |(offset, args), reader| {
        reader.read_padding(gap(offset, N))?;
        E::__decode::<O>(args, reader)
    });
    placeholder!(T, E::placeholder());
    fill!(T, (usize, A), |slot, (offset, args), input, reader| {
        let rest = in_place::padding(gap(offset, N), input, reader)?;
        E::__fill::<O>(slot, args, rest, reader)
    });
}

describe!([const N: usize, E: DescribeAs<T>, T] Aligned<N, E>, T, &Schema::Aligned(N, schema::<E, T, O>()));

/// `pad_to = N`: the value, then zeros up to `N` bytes in all.
#[derive(Debug)]
pub struct Padded<const N: usize, E>(PhantomData<E>);

impl<const N: usize, E: EncodeAs<T, A>, T, A: Args> EncodeAs<T, A> for Padded<N, E> {
    encode!(T, A, |value, args, writer, found| found.framed(writer, |writer, found| {
        let start = writer.position();
        E::__encode::<O>(value, args, writer, found)?;
        let len = writer.position() - start;
        writer.write_zeros(N.checked_sub(len).ok_or_else(|| too_long(len, N).at(start))?);
        Ok(())
    }));
}

#[cold]
pub(crate) fn too_long(len: usize, size: usize) -> Error {
    let message = format_args!("the value takes {}, but `pad_to` allows {size}", ByteCount(len));
    Error::new(ErrorKind::OutOfRange, message)
}

impl<'de, const N: usize, E: DecodeAs<'de, T, A>, T, A: Args> DecodeAs<'de, T, A> for Padded<N, E> {
    const MIN_SIZE: usize = N;
    const __IS_FIXED: bool = true;
    const __IS_ASSEMBLED: bool = E::__IS_ASSEMBLED;

    decode!(T, A, |args, reader| reader.read_sized(N, |reader| {
        let value = E::__decode::<O>(args, reader)?;
        reader.read_padding(reader.rest.len()).map(|()| value)
    }));
    placeholder!(T, E::placeholder());
    fill!(T, A, |slot, args, input, reader| reader.fill_sized(N, input, |inside, reader| {
        let left = E::__fill::<O>(slot, args, inside, reader)?;
        in_place::padding(left.len(), left, reader)
    }));
}

describe!([const N: usize, E: DescribeAs<T>, T] Padded<N, E>, T, &Schema::Padded(N, schema::<E, T, O>()));
