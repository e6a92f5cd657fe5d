//! An `Option` whose `None` is a special length or number.

use core::marker::PhantomData;

use super::describe::schema;
use super::macros::{decode, describe, encode, fill, placeholder, sizes};
use super::sizes::Sizes;
use super::wrappers::fill_some;
use super::{Args, DecodeAs, DescribeAs, EncodeAs, Little, Order};
use crate::schema::{Schema, Sentinel};
use crate::{Error, ErrorKind};

/// `null = N`: for `None`, `N` in place of the number that the encoding `E` starts with.
#[derive(Debug)]
pub struct Nullable<const N: i128, E>(PhantomData<E>);

/// What is known of a `null` from the schema inside it.
struct Null<const N: i128, E, T, O>(PhantomData<(E, T, O)>);

impl<const N: i128, E: DescribeAs<T>, T, O: Order> Null<N, E, T, O> {
    #[allow(clippy::panic, reason = "it runs in the compiler")]
    const SENTINEL: Sentinel = match schema::<E, T, O>().leading_number() {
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
    const IS_AMBIGUOUS: bool = match schema::<E, T, O>().leading_number() {
        Some((form, true)) => N >= form.plus() as i128,
        _ => true,
    };

    const fn real_schema() -> &'static Schema {
        const { &Schema::Nullable(Self::SENTINEL, schema::<E, T, O>()) }
    }
}

impl<const N: i128, E: EncodeAs<T, A> + DescribeAs<T>, T, A: Args> EncodeAs<Option<T>, A> for Nullable<N, E> {
    encode!(Option<T>, A, |value, args, writer, found| {
        let null = &Null::<N, E, T, O>::SENTINEL;
        let Some(value) = value else {
            writer.write_bytes(null.bytes());
            return Ok(());
        };
        if !Null::<N, E, T, O>::IS_AMBIGUOUS {
            return E::__encode::<O>(value, args, writer, found);
        }
        let start = writer.position();
        E::__encode::<O>(value, args, writer, found)?;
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

impl<'de, const N: i128, E: DecodeAs<'de, T, A> + DescribeAs<T>, T, A: Args> DecodeAs<'de, Option<T>, A>
    for Nullable<N, E>
{
    const MIN_SIZE: usize = {
        let null = Null::<N, E, T, Little>::SENTINEL.bytes().len();
        if null < E::MIN_SIZE { null } else { E::MIN_SIZE }
    };

    sizes!(E::__BITS.or(Sizes::bytes(Null::<N, E, T, Little>::SENTINEL.bytes().len())));
    decode!(Option<T>, A, |args, reader| match Null::<N, E, T, O>::SENTINEL.read(reader)? {
        true => Ok(None),
        false => E::__decode::<O>(args, reader).map(Some),
    });
    placeholder!(Option<T>, Some(None));
    fill!(Option<T>, A, |slot, args, input, reader| match Null::<N, E, T, O>::SENTINEL.width_in(input) {
        // A padded one is left to the exact decoder.
        Some(_) => input.strip_prefix(Null::<N, E, T, O>::SENTINEL.bytes()),
        None => fill_some::<E, T, A, O>(slot, args, input, reader),
    });
}

describe!([const N: i128, E: DescribeAs<T>, T] Nullable<N, E>, Option<T>, match O::REACH {
    None => Null::<N, E, T, O>::real_schema(),
    // An outline may not tell the bytes of the `null`, and a survey doesn't need them.
    Some(_) => schema::<E, T, O>(),
});
