//! An `Option` whose `None` is a special length or number.

use core::marker::PhantomData;

use super::macros::{decode, encode};
use super::wrappers::fill_some;
use super::{DecodeAs, DescribeAs, EncodeAs};
use crate::read::in_place::{fill, placeholder};
use crate::schema::{Schema, Sentinel};
use crate::{Error, ErrorKind};

/// `null = N`: for `None`, `N` in place of the number that the encoding `E` starts with.
#[derive(Debug)]
pub struct Nullable<const N: i128, E>(PhantomData<E>);

/// What is known of a `null` from the schema inside it.
struct Null<const N: i128, E, T>(PhantomData<(E, T)>);

impl<const N: i128, E: DescribeAs<T>, T> Null<N, E, T> {
    #[allow(clippy::panic, reason = "it runs in the compiler")]
    const SENTINEL: Sentinel = match E::SCHEMA.leading_number() {
        Some((form, _)) => match Sentinel::new(form, N) {
            Some(sentinel) => sentinel,
            None => panic!(
                "this `null` doesn't fit the number that the value starts with; for -1, use a signed form"
            ),
        },
        None => panic!(
            "`null` needs a value that starts with a length, a size, a tag or an integer; use `optional`"
        ),
    };

    /// Whether some value starts with the same number.
    const IS_AMBIGUOUS: bool = match E::SCHEMA.leading_number() {
        Some((form, true)) => N >= form.plus() as i128,
        _ => true,
    };
}

impl<const N: i128, E: EncodeAs<T> + DescribeAs<T>, T> EncodeAs<Option<T>> for Nullable<N, E> {
    encode!(Option<T>, |value, args, writer, end| {
        let null = &Null::<N, E, T>::SENTINEL;
        let Some(value) = value else {
            writer.write_bytes(null.bytes());
            return Ok(());
        };
        if !Null::<N, E, T>::IS_AMBIGUOUS {
            return E::__encode_part(value, args, writer, end);
        }
        let start = writer.position();
        E::__encode_part(value, args, writer, end)?;
        match null.width_in(writer.written_from(start)?) {
            Some(_) => Err(looks_null(null).at(start)),
            None => Ok(()),
        }
    });
}

#[cold]
pub(crate) fn looks_null(null: &Sentinel) -> Error {
    let message =
        format_args!("the value starts with {null}, which is its `null`, so it would be read as `None`");
    Error::new(ErrorKind::Invalid, message)
}

impl<'de, const N: i128, E: DecodeAs<'de, T> + DescribeAs<T>, T> DecodeAs<'de, Option<T>> for Nullable<N, E> {
    const MIN_SIZE: usize = {
        let null = Null::<N, E, T>::SENTINEL.bytes().len();
        if null < E::MIN_SIZE { null } else { E::MIN_SIZE }
    };

    decode!(Option<T>, |args, reader| match Null::<N, E, T>::SENTINEL.read(reader)? {
        true => Ok(None),
        false => E::__decode_part(args, reader).map(Some),
    });
    placeholder!(Option<T>, |_| Some(None));
    fill!(Option<T>, |slot, args, input, reader| match Null::<N, E, T>::SENTINEL.width_in(input) {
        // A padded one is left to the exact decoder.
        Some(_) => input.strip_prefix(Null::<N, E, T>::SENTINEL.bytes()),
        None => fill_some::<E, T>(slot, args, input, reader),
    });
}

impl<const N: i128, E: DescribeAs<T>, T> DescribeAs<Option<T>> for Nullable<N, E> {
    const SCHEMA: &'static Schema = &Schema::Nullable(Null::<N, E, T>::SENTINEL, E::SCHEMA);
}
