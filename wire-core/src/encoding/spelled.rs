//! `as = utf16`, and `as = octal` and the like.

use alloc::string::String;
use alloc::vec::Vec;
use core::marker::PhantomData;

use super::describe::schema;
use super::int::narrow;
use super::macros::{decode, describe, encode, fill, placeholder, sizes};
use super::{Args, DecodeAs, DescribeAs, EncodeAs, Integer, in_place};
use crate::schema::text::MAX_WIDTH;
use crate::schema::{Digits, Number, NumberForm, Schema, TextForm};
use crate::{Error, ErrorKind, Reader, Result};

/// `as = utf16`: a string as the list of its units, which is in the encoding `E`.
#[derive(Debug)]
pub struct Utf16<E>(PhantomData<E>);

impl<E: EncodeAs<Vec<u16>, A>, A: Args> EncodeAs<String, A> for Utf16<E> {
    encode!(String, A, |text, args, writer, found| {
        let mut units = Vec::with_capacity(text.len());
        units.extend(text.encode_utf16());
        E::__encode::<O>(&units, args, writer, found)
    });
}

impl<'de, E: DecodeAs<'de, Vec<u16>, A>, A: Args> DecodeAs<'de, String, A> for Utf16<E> {
    const MIN_SIZE: usize = E::MIN_SIZE;
    const __MAX_SIZE: usize = E::__MAX_SIZE;

    sizes!(E::__BITS);
    decode!(String, A, |args, reader| {
        let start = reader.position();
        let units = E::__decode::<O>(args, reader)?;
        to_text(&units, reader).map_err(|error| error.at(start))
    });
    placeholder!(String, Some(String::new()));
    fill!(String, A, |slot, args, input, reader| {
        let mut units = Vec::new();
        let rest = E::__fill::<O>(&mut units, args, input, reader)?;
        in_place::store(slot, Some((to_text(&units, reader).ok()?, rest)))
    });
}

fn to_text(units: &[u16], reader: &mut Reader<'_>) -> Result<String> {
    let chars = || char::decode_utf16(units.iter().copied());
    let len = chars().try_fold(0, |len, char| char.map(|char| len + char.len_utf8())).map_err(|error| {
        let unit = error.unpaired_surrogate();
        Error::new(ErrorKind::InvalidUtf8, format_args!("the string isn't UTF-16: {unit:#x} has no pair"))
    })?;
    reader.charge(len)?;
    let mut text = String::with_capacity(len);
    text.extend(chars().flatten());
    Ok(text)
}

describe!([E: DescribeAs<Vec<u16>>] Utf16<E>, String, &Schema::Text(TextForm::Utf16, schema::<E, Vec<u16>, O>()));

/// `as = octal` and the like: an integer as at least `WIDTH` ASCII digits, which are a string in the encoding `E`.
#[derive(Debug)]
pub struct InDigits<const RADIX: u8, const IS_UPPER: bool, const WIDTH: usize, E>(PhantomData<E>);

impl<const RADIX: u8, const IS_UPPER: bool, const WIDTH: usize, E> InDigits<RADIX, IS_UPPER, WIDTH, E> {
    const fn form<T: Integer>() -> Digits {
        let range = Number::new(T::WIDTH, T::SIGNED, NumberForm::BigEndian);
        Digits { radix: RADIX, is_upper: IS_UPPER, width: WIDTH, range }
    }
}

/// The number that `text` spells at `start`.
#[inline]
fn parse<T: Integer>(form: Digits, text: &[u8], start: usize, reader: &Reader<'_>) -> Result<T> {
    let number = form.parse(text).and_then(narrow::<T>).map_err(|error| error.at(start))?;
    if reader.wants_canonical(start) && form.spell(number.to_i128(), &mut [0; MAX_WIDTH]).as_bytes() != text {
        reader.tolerate(start, ErrorKind::NotCanonical, "the number isn't spelled as it is written back")?;
    }
    Ok(number)
}

macro_rules! integers {
    ($($ty:ident)*) => {$(
        impl<const RADIX: u8, const IS_UPPER: bool, const WIDTH: usize, E: for<'t> EncodeAs<&'t str, A>, A: Args>
            EncodeAs<$ty, A> for InDigits<RADIX, IS_UPPER, WIDTH, E>
        {
            encode!($ty, A, |number, args, writer, found| {
                let mut buffer = [0; MAX_WIDTH];
                let text = Self::form::<$ty>().spell(number.to_i128(), &mut buffer);
                E::__encode::<O>(&text, args, writer, found)
                    .map_err(|error| error.with_note(format_args!("the number {number} is spelled \"{text}\"")))
            });
        }

        impl<'de, const RADIX: u8, const IS_UPPER: bool, const WIDTH: usize, E: DecodeAs<'de, &'de [u8], A>, A: Args>
            DecodeAs<'de, $ty, A> for InDigits<RADIX, IS_UPPER, WIDTH, E>
        {
            const MIN_SIZE: usize = E::MIN_SIZE;

            sizes!(E::__BITS.at_most(Self::form::<$ty>().longest() + 16));
            decode!(leaf: $ty, A, |args, reader| {
                let start = reader.position();
                parse(Self::form::<$ty>(), E::__decode::<O>(args, reader)?, start, reader)
            });
            placeholder!($ty, Some(0));
            fill!($ty, A, |slot, args, input, reader| {
                let mut text: &[u8] = &[];
                let rest = E::__fill::<O>(&mut text, args, input, reader)?;
                in_place::store(slot, Some((parse(Self::form::<$ty>(), text, usize::MAX, reader).ok()?, rest)))
            });
        }

        describe!(
            [const RADIX: u8, const IS_UPPER: bool, const WIDTH: usize, E: DescribeAs<&'static str>]
            InDigits<RADIX, IS_UPPER, WIDTH, E>,
            $ty,
            &Schema::Text(TextForm::Digits(Self::form::<$ty>()), schema::<E, &'static str, O>())
        );
    )*};
}
integers!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize);
