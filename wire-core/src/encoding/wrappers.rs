//! Encodings that go around another.

use core::marker::PhantomData;
use core::mem::needs_drop;

use super::items::decode_item;
use super::macros::{decode, encode};
use super::{Args, DecodeAs, DescribeAs, EncodeAs, Int, Plain};
use crate::read::in_place::{self, Filled, fill, placeholder};
use crate::read::trace::Note;
use crate::schema::Schema;
use crate::write::{cursor, end};
use crate::{Error, ErrorKind, Reader, Result};

/// `optional`: a bool, then the value in the encoding `E` if it is true.
#[derive(Debug)]
pub struct Optional<E = Plain>(PhantomData<E>);

impl<E: EncodeAs<T>, T> EncodeAs<Option<T>> for Optional<E> {
    encode!(Option<T>, |value, args, writer, end| {
        writer.write_array([u8::from(value.is_some())]);
        match value {
            // A list or a box is often written by a call, which would keep the cursor in memory even for `None`.
            Some(value) if const { needs_drop::<T>() } => {
                cursor::in_registers(writer, |writer| E::__encode_part(value, args, writer, end))
            }
            Some(value) => E::__encode_part(value, args, writer, end),
            None => Ok(()),
        }
    });
}

impl<'de, E: DecodeAs<'de, T>, T> DecodeAs<'de, Option<T>> for Optional<E> {
    const MIN_SIZE: usize = 1;

    decode!(Option<T>, |args, reader| {
        if reader.read::<bool>()? { E::__decode_part(args, reader).map(Some) } else { Ok(None) }
    });
    placeholder!(Option<T>, |_| Some(None));
    fill!(Option<T>, |slot, args, input, reader| match input.split_first()? {
        (0, rest) => Some(rest),
        (1, rest) => fill_some::<E, T>(slot, args, rest, reader),
        _ => None,
    });
}

/// Turns the placeholder `None` into `Some`, and fills that.
#[inline]
pub(super) fn fill_some<'de, E: DecodeAs<'de, T>, T>(
    slot: &mut Option<T>,
    args: Args,
    input: &'de [u8],
    reader: &mut Reader<'de>,
) -> Filled<'de> {
    in_place::inserted::<E, T>(args, input, reader, |value| {
        in_place::overwrite(slot, Some(value));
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
    encode!(Option<T>, |value, args, writer, end| match value {
        Some(value) => E::__encode_part(value, args, writer, end),
        None => Err(Error::new(ErrorKind::Invalid, "the field must be written here, but it is `None`")),
    });
}

impl<'de, E: DecodeAs<'de, T>, T> DecodeAs<'de, Option<T>> for Present<E> {
    const __MAX_SIZE: usize = E::__MAX_SIZE;

    decode!(Option<T>, |args, reader| E::__decode_part(args, reader).map(Some));
    placeholder!(Option<T>, |_| Some(None));
    fill!(Option<T>, |slot, args, input, reader| fill_some::<E, T>(slot, args, input, reader));
}

impl<E: DescribeAs<T>, T> DescribeAs<Option<T>> for Present<E> {
    const SCHEMA: &'static Schema = E::SCHEMA;
}

/// `sized = INT`: a length in bytes as an `I`, then the value in the encoding `E`, which must fill it.
#[derive(Debug)]
pub struct Framed<I, E = Plain>(PhantomData<(I, E)>);

impl<I: Int, E: EncodeAs<T>, T: ?Sized> EncodeAs<T> for Framed<I, E> {
    encode!(T, |value, args, writer, _| writer
        .write_sized::<I>(|writer| end::whole::<E, T>(value, args, writer)));
}

impl<'de, I: Int, E: DecodeAs<'de, T>, T> DecodeAs<'de, T> for Framed<I, E> {
    const MIN_SIZE: usize = I::MIN_BYTES;

    decode!(T, |args, reader| {
        let start = reader.position();
        decode_frame::<E, T>(I::read_len(reader)?, start, args, reader)
    });
    placeholder!(T, |asker| E::__placeholder(asker));
    fill!(T, |slot, args, input, reader| {
        let (len, rest) = I::take_len(input, reader)?;
        reader.fill_sized(len, rest, |inside, reader| E::__fill(slot, args, inside, reader))
    });
}

/// Reads a value of `len` bytes, whose field began at `start`.
#[inline]
fn decode_frame<'de, E: DecodeAs<'de, T>, T>(
    len: usize,
    start: usize,
    args: Args,
    reader: &mut Reader<'de>,
) -> Result<T> {
    #[cold]
    fn too_large(len: usize, max: usize) -> Error {
        let message = format_args!("the size {len} exceeds the {max} bytes that the field's max allows");
        Error::new(ErrorKind::LimitExceeded, message)
    }

    // A frame that is all there gets the error of the value inside, which says more.
    if len > E::__MAX_SIZE && len > reader.rest.len() {
        return Err(too_large(len, E::__MAX_SIZE).at(start));
    }
    reader.read_sized(len, |reader| E::__decode_part(args, reader))
}

impl<I: Int, E: DescribeAs<T>, T: ?Sized> DescribeAs<T> for Framed<I, E> {
    const SCHEMA: &'static Schema = &Schema::Sized(I::NUMBER, E::SCHEMA);
}

/// `size = EXPR`: the value in the encoding `E`, which must fill the size in the field's [`Args`]. When encoding, the
/// derived code checks the size itself, since that may be `computed` from what is written here.
#[derive(Debug)]
pub struct GivenSize<E>(PhantomData<E>);

impl<E: EncodeAs<T>, T> EncodeAs<T> for GivenSize<E> {
    encode!(T, |value, args, writer, _| end::whole::<E, T>(value, args, writer));
}

impl<'de, E: DecodeAs<'de, T>, T> DecodeAs<'de, T> for GivenSize<E> {
    decode!(T, |args, reader| {
        let len = args.values().size.unwrap_or(0);
        reader.note(Note::Size(len));
        decode_frame::<E, T>(len, reader.position(), args, reader)
    });
    placeholder!(T, |asker| E::__placeholder(asker));
    fill!(T, |slot, args, input, reader| {
        reader.fill_sized(args.values().size?, input, |inside, reader| E::__fill(slot, args, inside, reader))
    });
}

impl<E: DescribeAs<T>, T> DescribeAs<T> for GivenSize<E> {
    const SCHEMA: &'static Schema = &Schema::GivenSize(E::SCHEMA);
}

/// `repeat = N`: one value written `N` times in the encoding `E`. On reading, the last counts.
#[derive(Debug)]
pub struct Repeat<const N: usize, E = Plain>(PhantomData<E>);

impl<const N: usize, E: EncodeAs<T>, T: ?Sized> EncodeAs<T> for Repeat<N, E> {
    encode!(T, |value, args, writer, end| {
        const { assert!(N > 0, "`repeat` must be at least 1") };
        (0..N).try_for_each(|index| {
            E::__encode_part(value, args, writer, end).map_err(|error| error.within_item(index))
        })
    });
}

impl<'de, const N: usize, E: DecodeAs<'de, T>, T> DecodeAs<'de, T> for Repeat<N, E> {
    const MIN_SIZE: usize = E::MIN_SIZE * N;
    const __IS_FIXED: bool = E::__IS_FIXED;

    decode!(T, |args, reader| reader.repeated(N, |reader| {
        const { assert!(N > 0, "`repeat` must be at least 1") };
        let input = reader.rest;
        let mut value = decode_item::<E, T>(0, args, reader)?;
        debug_assert!(reader.rest.len() <= input.len());
        let first = input.get(..input.len() - reader.rest.len()).unwrap_or_default();
        let mut differ = false;
        for index in 1..N {
            let (start, is_same) = (reader.position(), reader.rest.starts_with(first));
            value = decode_item::<E, T>(index, args, reader)?;
            if !is_same {
                let verdict = reader.tolerate(start, ErrorKind::NotCanonical, "a repeated value differs");
                verdict.map_err(|error| error.within_item(index))?;
                differ = true;
            }
        }
        Ok((value, differ))
    }));
    placeholder!(T, |asker| E::__placeholder(asker));
}

impl<const N: usize, E: DescribeAs<T>, T: ?Sized> DescribeAs<T> for Repeat<N, E> {
    const SCHEMA: &'static Schema = &Schema::Repeated(N, E::SCHEMA);
}
