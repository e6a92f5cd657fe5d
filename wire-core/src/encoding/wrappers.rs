//! Encodings that go around another.

use core::marker::PhantomData;

use super::items::decode_item;
use super::{DecodeAs, DescribeAs, EncodeAs, Int, Plain};
use crate::fill::{self, Filled, in_place};
use crate::schema::Schema;
use crate::{Error, ErrorKind, Reader, Result, Writer};

/// `optional`: a bool, then the value in the encoding `E` if it is true.
#[derive(Debug)]
pub struct Optional<E = Plain>(PhantomData<E>);

impl<E: EncodeAs<T>, T> EncodeAs<Option<T>> for Optional<E> {
    #[inline]
    fn encode(value: &Option<T>, writer: &mut Writer<'_>) -> Result<()> {
        writer.write_array([u8::from(value.is_some())]);
        match value {
            Some(value) => E::encode(value, writer),
            None => Ok(()),
        }
    }
}

impl<'de, E: DecodeAs<'de, T>, T> DecodeAs<'de, Option<T>> for Optional<E> {
    const MIN_SIZE: usize = 1;

    #[inline]
    fn decode(reader: &mut Reader<'de>) -> Result<Option<T>> {
        if reader.read::<bool>()? { Ok(Some(E::decode(reader)?)) } else { Ok(None) }
    }

    in_place!(Option<T> = Some(None), |slot, input, reader| match input.split_first()? {
        (0, rest) => Some(rest),
        (_, rest) => fill_some::<E, T>(slot, rest, reader),
    });
}

#[inline]
fn fill_some<'de, E: DecodeAs<'de, T>, T>(
    slot: &mut Option<T>,
    input: &'de [u8],
    reader: &mut Reader<'de>,
) -> Filled<'de> {
    fill::placed::<E, T>(input, reader, |value| {
        fill::overwrite(slot, Some(value));
        slot.as_mut()
    })
}

impl<E: DescribeAs<T>, T> DescribeAs<Option<T>> for Optional<E> {
    const SCHEMA: &'static Schema = &Schema::Optional(E::SCHEMA);
}

/// `some` without `optional`: an `Option` that is `Some` wherever its field is on the wire, with no bool.
#[derive(Debug)]
pub struct Present<E = Plain>(PhantomData<E>);

impl<E: EncodeAs<T>, T> EncodeAs<Option<T>> for Present<E> {
    #[inline]
    fn encode(value: &Option<T>, writer: &mut Writer<'_>) -> Result<()> {
        match value {
            Some(value) => E::encode(value, writer),
            None => Err(Error::new(ErrorKind::Invalid, "the field must be written here, but it is `None`")),
        }
    }
}

impl<'de, E: DecodeAs<'de, T>, T> DecodeAs<'de, Option<T>> for Present<E> {
    #[inline]
    fn decode(reader: &mut Reader<'de>) -> Result<Option<T>> {
        E::decode(reader).map(Some)
    }

    in_place!(Option<T> = Some(None), |slot, input, reader| fill_some::<E, T>(slot, input, reader));
}

impl<E: DescribeAs<T>, T> DescribeAs<Option<T>> for Present<E> {
    const SCHEMA: &'static Schema = E::SCHEMA;
}

/// `sized = INT`: a length in bytes as an `I`, then the value in the encoding `E`, which must fill it.
#[derive(Debug)]
pub struct Framed<I, E = Plain>(PhantomData<(I, E)>);

impl<I: Int, E: EncodeAs<T>, T: ?Sized> EncodeAs<T> for Framed<I, E> {
    fn encode(value: &T, writer: &mut Writer<'_>) -> Result<()> {
        writer.write_sized::<I>(|writer| E::encode(value, writer))
    }
}

impl<'de, I: Int, E: DecodeAs<'de, T>, T> DecodeAs<'de, T> for Framed<I, E> {
    const MIN_SIZE: usize = I::MIN_BYTES;

    #[inline]
    fn placeholder() -> Option<T> {
        E::placeholder()
    }

    fn decode(reader: &mut Reader<'de>) -> Result<T> {
        let len = I::read_len(reader)?;
        reader.read_sized(len, E::decode)
    }
}

impl<I: Int, E: DescribeAs<T>, T: ?Sized> DescribeAs<T> for Framed<I, E> {
    const SCHEMA: &'static Schema = &Schema::Sized(I::NUMBER, E::SCHEMA);
}

/// `repeat = N`: one value written `N` times in the encoding `E`. On reading, the last counts.
#[derive(Debug)]
pub struct Repeat<const N: usize, E = Plain>(PhantomData<E>);

impl<const N: usize, E: EncodeAs<T>, T: ?Sized> EncodeAs<T> for Repeat<N, E> {
    fn encode(value: &T, writer: &mut Writer<'_>) -> Result<()> {
        const { assert!(N > 0, "`repeat` must be at least 1") };
        let count = writer.cursor.output.given_count.get();
        (0..N).try_for_each(|index| {
            // The value's own fields may have given other counts.
            writer.cursor.output.given_count.set(count);
            E::encode(value, writer).map_err(|error| error.within_item(index))
        })
    }
}

impl<'de, const N: usize, E: DecodeAs<'de, T>, T> DecodeAs<'de, T> for Repeat<N, E> {
    const MIN_SIZE: usize = E::MIN_SIZE * N;

    #[inline]
    fn placeholder() -> Option<T> {
        E::placeholder()
    }

    fn decode(reader: &mut Reader<'de>) -> Result<T> {
        const { assert!(N > 0, "`repeat` must be at least 1") };
        let (input, count) = (reader.rest, reader.given_count);
        let mut value = decode_item::<E, T>(0, reader)?;
        let first = input.get(..input.len() - reader.rest.len()).unwrap_or_default();
        for index in 1..N {
            let (start, is_same) = (reader.position(), reader.rest.starts_with(first));
            reader.given_count = count;
            value = decode_item::<E, T>(index, reader)?;
            if !is_same {
                let verdict = reader.tolerate(start, ErrorKind::NotCanonical, "a repeated value differs");
                verdict.map_err(|error| error.within_item(index))?;
            }
        }
        Ok(value)
    }
}

impl<const N: usize, E: DescribeAs<T>, T: ?Sized> DescribeAs<T> for Repeat<N, E> {
    const SCHEMA: &'static Schema = &Schema::Repeated(N, E::SCHEMA);
}
