//! Encodings that go around another.

use core::hint::select_unpredictable;
use core::marker::PhantomData;
use core::mem::needs_drop;

use super::describe::schema;
use super::in_place::{self, Filled};
use super::int::number;
use super::items::decode_item;
use super::macros::{decode, describe, encode, fill, placeholder, sizes};
use super::prefix::write_sized;
use super::sizes::Sizes;
use super::{Args, DecodeAs, DescribeAs, EncodeAs, Int, Order, Plain};
use crate::schema::Schema;
use crate::write::cursor;
use crate::{Error, ErrorKind, Reader, Result};

/// The most bytes of an optional number that is read with no branch on whether it is there. Which of a message's
/// options are there is often too irregular to predict.
const MAX_BRANCH_FREE: usize = 4;

/// `optional`: a bool, then the value in the encoding `E` if it is true.
#[derive(Debug)]
pub struct Optional<E = Plain>(PhantomData<E>);

impl<E: EncodeAs<T, A>, T, A: Args> EncodeAs<Option<T>, A> for Optional<E> {
    encode!(always: Option<T>, A, |value, args, writer, found| {
        writer.write_array([u8::from(value.is_some())]);
        match value {
            // A list or a box is often written by a call, which would keep the cursor in memory even for `None`.
            Some(value) if const { needs_drop::<T>() } => {
                cursor::in_registers(writer, |writer| E::__encode::<O>(value, args, writer, found))
            }
            Some(value) => E::__encode::<O>(value, args, writer, found),
            None => Ok(()),
        }
    });
}

impl<'de, E: DecodeAs<'de, T, A>, T, A: Args> DecodeAs<'de, Option<T>, A> for Optional<E> {
    const MIN_SIZE: usize = 1;

    sizes!(Sizes::bytes(1).then(E::__BITS.or(Sizes::NOTHING)));
    decode!(Option<T>, A, |args, reader| {
        if reader.read::<bool>()? { E::__decode::<O>(args, reader).map(Some) } else { Ok(None) }
    });
    placeholder!(Option<T>, Some(None));
    fill!(Option<T>, A, |slot, args, input, reader| {
        let (&flag, rest) = input.split_first()?;
        if const { E::__IS_FIXED && size_of::<T>() <= MAX_BRANCH_FREE }
            && let Some(cells) = E::__cells::<O>()
        {
            // The next bytes are read as a value whether they are one or not.
            let mut value = cells.zeroed();
            let is_valid = E::__fill::<O>(&mut value, args, rest, reader).is_some();
            in_place::overwrite(slot, select_unpredictable(flag == 1, Some(value), None));
            return rest.get(usize::from(flag) * size_of::<T>()..).filter(|_| flag <= u8::from(is_valid));
        }
        match flag {
            0 => Some(rest),
            1 => fill_some::<E, T, A, O>(slot, args, rest, reader),
            _ => None,
        }
    });
}

/// Turns the placeholder `None` into `Some`, and fills that.
#[inline]
pub(super) fn fill_some<'de, E: DecodeAs<'de, T, A>, T, A, O: Order>(
    slot: &mut Option<T>,
    args: A,
    input: &'de [u8],
    reader: &mut Reader<'de>,
) -> Filled<'de> {
    in_place::inserted::<E, T, A, O>(args, input, reader, |value| {
        in_place::overwrite(slot, Some(value));
        slot.as_mut()
    })
}

describe!([E: DescribeAs<T>, T] Optional<E>, Option<T>, &Schema::Optional(schema::<E, T, O>()));

/// `some` without `optional`: an `Option` that is `Some` wherever its field is on the wire, with no bool.
#[derive(Debug)]
pub struct SomeOf<E = Plain>(PhantomData<E>);

impl<E: EncodeAs<T, A>, T, A: Args> EncodeAs<Option<T>, A> for SomeOf<E> {
    encode!(Option<T>, A, |value, args, writer, found| match value {
        Some(value) => E::__encode::<O>(value, args, writer, found),
        None => Err(Error::new(ErrorKind::Invalid, "the field must be written here, but it is `None`")),
    });
}

impl<'de, E: DecodeAs<'de, T, A>, T, A: Args> DecodeAs<'de, Option<T>, A> for SomeOf<E> {
    const __MAX_SIZE: usize = E::__MAX_SIZE;

    sizes!(E::__BITS);
    decode!(Option<T>, A, |args, reader| E::__decode::<O>(args, reader).map(Some));
    placeholder!(Option<T>, Some(None));
    fill!(Option<T>, A, |slot, args, input, reader| fill_some::<E, T, A, O>(slot, args, input, reader));
}

describe!([E: DescribeAs<T>, T] SomeOf<E>, Option<T>, schema::<E, T, O>());

/// `sized = INT`: a length in bytes as an `I`, then the value in the encoding `E`, which must fill it.
#[derive(Debug)]
pub struct SizedBy<I, E = Plain>(PhantomData<(I, E)>);

impl<I: Int, E: EncodeAs<T, A>, T: ?Sized, A: Args> EncodeAs<T, A> for SizedBy<I, E> {
    encode!(T, A, |value, args, writer, found| write_sized::<I, O>(writer, |writer| {
        found.framed(writer, |writer, found| E::__encode::<O>(value, args, writer, found))
    }));
}

impl<'de, I: Int, E: DecodeAs<'de, T, A>, T, A: Args> DecodeAs<'de, T, A> for SizedBy<I, E> {
    const MIN_SIZE: usize = I::MIN_BYTES;
    const __IS_ASSEMBLED: bool = E::__IS_ASSEMBLED;

    sizes!(E::__BITS.behind(I::NUMBER));
    decode!(T, A, |args, reader| {
        let start = reader.position();
        decode_frame::<E, T, A, O>(I::read_len::<O>(reader)?, start, args, reader)
    });
    placeholder!(T, E::placeholder());
    fill!(T, A, |slot, args, input, reader| {
        let (len, rest) = I::take_len::<O>(input, reader)?;
        reader.fill_sized(len, rest, |inside, reader| E::__fill::<O>(slot, args, inside, reader))
    });
}

/// Reads a value of `len` bytes, whose field began at `start`.
#[inline]
fn decode_frame<'de, E: DecodeAs<'de, T, A>, T, A, O: Order>(
    len: usize,
    start: usize,
    args: A,
    reader: &mut Reader<'de>,
) -> Result<T> {
    #[cold]
    fn too_large(len: usize, max: usize) -> Error {
        Error::over_max(format_args!("the size {len} exceeds the {max} bytes that the field's max allows"))
    }

    // A frame that is all there gets the error of the value inside, which says more.
    if len > E::__MAX_SIZE && len > reader.rest.len() {
        return Err(too_large(len, E::__MAX_SIZE).at(start));
    }
    reader.read_sized(len, |reader| E::__decode::<O>(args, reader))
}

describe!([I: Int, E: DescribeAs<T>, T: ?Sized] SizedBy<I, E>, T, &Schema::Sized(number::<I, O>(), schema::<E, T, O>()));

/// `size = EXPR`: the value in the encoding `E`, which must fill the size that is its argument. The encoder
/// ignores that, and the derived code checks it later, since it may be `computed` from what is written here.
#[derive(Debug)]
pub struct GivenSize<E>(PhantomData<E>);

impl<E: EncodeAs<T, A>, T, A: Args> EncodeAs<T, (usize, A)> for GivenSize<E> {
    encode!(T, (usize, A), |value, (_, args), writer, found| {
        found.framed(writer, |writer, found| E::__encode::<O>(value, args, writer, found))
    });
}

impl<'de, E: DecodeAs<'de, T, A>, T, A: Args> DecodeAs<'de, T, (usize, A)> for GivenSize<E> {
    const __IS_ASSEMBLED: bool = E::__IS_ASSEMBLED;

    sizes!(E::__BITS);
    decode!(T, (usize, A), |(len, args), reader| {
        let len = reader.given_size(len);
        decode_frame::<E, T, A, O>(len, reader.position(), args, reader)
    });
    placeholder!(T, E::placeholder());
    fill!(T, (usize, A), |slot, (len, args), input, reader| {
        reader.fill_sized(len, input, |inside, reader| E::__fill::<O>(slot, args, inside, reader))
    });
}

describe!([E: DescribeAs<T>, T] GivenSize<E>, T, &Schema::GivenSize(schema::<E, T, O>()));

/// `repeat = N`: one value written `N` times in the encoding `E`. Copies that differ are an error. With
/// `IS_ADVISORY` they are one only in strict mode, and otherwise the last counts.
#[derive(Debug)]
pub struct Repeat<const N: usize, E = Plain, const IS_ADVISORY: bool = false>(PhantomData<E>);

impl<const N: usize, E: EncodeAs<T, A>, T: ?Sized, A: Args, const IS_ADVISORY: bool> EncodeAs<T, A>
    for Repeat<N, E, IS_ADVISORY>
{
    encode!(T, A, |value, args, writer, found| {
        const { assert!(N > 0, "`repeat` must be at least 1") };
        let start = writer.position();
        for index in 0..N {
            E::__encode::<O>(value, args, writer, found).map_err(|error| error.within_item(index))?;
        }
        let has_offsets = !IS_ADVISORY && writer.any_layout(|layout| !layout.is_measuring()) == Some(true);
        if has_offsets {
            check_copies(writer.written_from(start)?, N).map_err(|error| error.at(start))
        } else {
            Ok(())
        }
    });
}

/// Refuses copies that differ because each has targets or padding of its own.
#[cold]
fn check_copies(bytes: &[u8], count: usize) -> Result<()> {
    let mut copies = bytes.chunks(bytes.len().div_ceil(count).max(1));
    let first = copies.next();
    if bytes.len().is_multiple_of(count) && copies.all(|copy| Some(copy) == first) {
        return Ok(());
    }
    Err(Error::new(
        ErrorKind::Invalid,
        "the copies differ, since the value has offsets; give its type `origin`",
    ))
}

impl<'de, const N: usize, E: DecodeAs<'de, T, A>, T, A: Args, const IS_ADVISORY: bool> DecodeAs<'de, T, A>
    for Repeat<N, E, IS_ADVISORY>
{
    const MIN_SIZE: usize = E::MIN_SIZE * N;
    const __IS_FIXED: bool = E::__IS_FIXED;

    sizes!(E::__BITS.times(N, N));
    decode!(T, A, |args, reader| reader.repeated(N, |reader| {
        const { assert!(N > 0, "`repeat` must be at least 1") };
        let input = reader.rest;
        let mut value = decode_item::<E, T, A, O>(0, args, reader)?;
        let first = input.get(..input.len() - reader.rest.len()).unwrap_or_default();
        let mut differ = false;
        for index in 1..N {
            let (start, is_same) = (reader.position(), reader.rest.starts_with(first));
            value = decode_item::<E, T, A, O>(index, args, reader)?;
            if !is_same {
                let message = "a repeated value differs";
                let verdict = match IS_ADVISORY {
                    true => reader.tolerate(start, ErrorKind::NotCanonical, message),
                    false => Err(Error::new(ErrorKind::BadMagic, message).at(start)),
                };
                verdict.map_err(|error| error.within_item(index))?;
                differ = true;
            }
        }
        Ok((value, differ))
    }));
    placeholder!(T, E::placeholder());
}

describe!([const N: usize, E: DescribeAs<T>, T: ?Sized, const IS_ADVISORY: bool] Repeat<N, E, IS_ADVISORY>, T,
    &Schema::Repeated(N, schema::<E, T, O>()));
