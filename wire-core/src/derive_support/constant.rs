//! The constants of `magic`. One that is named has a type that the macro cannot see, so the compiler picks the impl.

use core::fmt::Display;

use crate::encoding::{Args, DecodeAs, DescribeAs, EncodeAs, Integer};
use crate::quote::{Numeral, Quoted};
use crate::read::in_place::Filled;
use crate::schema::{Length, Literal, Schema};
use crate::write::End;
use crate::{Error, ErrorKind, Reader, Result, Writer};

/// How a constant was declared.
#[derive(Clone, Copy, Debug)]
pub struct Spelling {
    /// How many digits a number has in hex, or 0 if it is decimal.
    pub hex_digits: u8,
    pub ignore_case: bool,
}

/// An encoding for a constant of the type `T`.
#[diagnostic::on_unimplemented(
    message = "`magic` cannot write a `{T}` with these keys",
    label = "expected an integer, a `&str` or bytes",
    note = "a number takes `le`, `be`, `varuint`, `varint` or `as`, and a string `len`"
)]
pub trait Constant<T> {
    /// The form of a number or a string. That of bytes comes from their value.
    const SCHEMA: &'static Schema = &Schema::Bytes(Length::Rest);
    /// The fewest bytes that a number takes, and whether it always takes that many.
    const SIZE: (usize, bool) = (0, true);

    fn read(value: T, spelling: Spelling, args: Args<'_>, reader: &mut Reader<'_>) -> Result<()>;
    fn skip<'de>(value: T, args: Args<'_>, input: &'de [u8], reader: &mut Reader<'de>) -> Filled<'de>;
    fn write(value: T, args: Args<'_>, writer: &mut Writer<'_>, end: &mut End) -> Result<()>;
}

#[cold]
fn mismatch(expected: impl Display, found: impl Display) -> Error {
    Error::new(ErrorKind::BadMagic, format_args!("expected the constant {expected}, found {found}"))
}

/// Tolerates a name in another letter case, except in strict mode.
pub(super) fn other_case(found: &[u8], reader: &Reader<'_>, start: usize) -> Result<()> {
    let name = Quoted::Bytes(found);
    reader.tolerate(start, ErrorKind::NotCanonical, format_args!("the name {name} is in another letter case"))
}

/// Turns a constant into a [`Literal`] in a `const`, where no trait's method can be called.
#[derive(Debug)]
pub struct Value<T>(pub T);

macro_rules! numbers {
    ($($ty:ident)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<E: EncodeAs<$ty> + for<'de> DecodeAs<'de, $ty> + DescribeAs<$ty>> Constant<$ty> for E {
            const SCHEMA: &'static Schema = E::SCHEMA;
            const SIZE: (usize, bool) = (<E as DecodeAs<'_, $ty>>::MIN_SIZE, <E as DecodeAs<'_, $ty>>::__IS_FIXED);

            #[inline]
            fn read(value: $ty, spelling: Spelling, args: Args<'_>, reader: &mut Reader<'_>) -> Result<()> {
                let numeral = |number: $ty| Numeral { number: number.to_i128(), hex_digits: spelling.hex_digits };
                match E::__decode_part(args, reader)? {
                    found if found == value => Ok(()),
                    found => Err(mismatch(numeral(value), numeral(found))),
                }
            }

            #[inline]
            fn skip<'de>(value: $ty, args: Args<'_>, input: &'de [u8], reader: &mut Reader<'de>) -> Filled<'de> {
                let mut found = value;
                E::__fill(&mut found, args, input, reader).filter(|_| found == value)
            }

            #[cfg_attr(debug_assertions, inline)]
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn write(value: $ty, args: Args<'_>, writer: &mut Writer<'_>, end: &mut End) -> Result<()> {
                E::__encode_part(&value, args, writer, end)
            }
        }

        impl Value<$ty> {
            #[must_use]
            pub const fn literal(self) -> Literal {
                Literal::Int(self.0 as i128)
            }
        }
    )*};
}
numbers!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize);

#[diagnostic::do_not_recommend]
impl<'a, E: EncodeAs<str> + for<'de> DecodeAs<'de, &'de [u8]> + DescribeAs<str>> Constant<&'a str> for E {
    const SCHEMA: &'static Schema = E::SCHEMA;
    const SIZE: (usize, bool) = (0, false);

    fn read(value: &'a str, spelling: Spelling, args: Args<'_>, reader: &mut Reader<'_>) -> Result<()> {
        let (start, expected) = (reader.position(), value.as_bytes());
        match E::__decode_part(args, reader)? {
            found if found == expected => Ok(()),
            found if spelling.ignore_case && found.eq_ignore_ascii_case(expected) => {
                other_case(found, reader, start)
            }
            found => Err(mismatch(Quoted::Bytes(expected), Quoted::Bytes(found))),
        }
    }

    /// A name in another letter case is left to the exact decoder.
    #[inline]
    fn skip<'de>(value: &'a str, args: Args<'_>, input: &'de [u8], reader: &mut Reader<'de>) -> Filled<'de> {
        let mut found: &[u8] = &[];
        E::__fill(&mut found, args, input, reader).filter(|_| found == value.as_bytes())
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write(value: &'a str, args: Args<'_>, writer: &mut Writer<'_>, end: &mut End) -> Result<()> {
        E::__encode_part(value, args, writer, end)
    }
}

impl Value<&'static str> {
    #[must_use]
    pub const fn literal(self) -> Literal {
        Literal::Name(self.0)
    }
}

macro_rules! bytes {
    ($([$($generics:tt)*] $ty:ty;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<E, $($generics)*> Constant<$ty> for E {
            #[inline]
            fn read(value: $ty, _: Spelling, _: Args<'_>, reader: &mut Reader<'_>) -> Result<()> {
                match reader.read_bytes(value.len())? {
                    found if found == value.as_ref() => Ok(()),
                    found => Err(mismatch(Quoted::Bytes(value.as_ref()), Quoted::Bytes(found))),
                }
            }

            #[inline]
            fn skip<'de>(value: $ty, _: Args<'_>, input: &'de [u8], _: &mut Reader<'de>) -> Filled<'de> {
                input.strip_prefix::<[u8]>(value.as_ref())
            }

            #[inline]
            fn write(value: $ty, _: Args<'_>, writer: &mut Writer<'_>, _: &mut End) -> Result<()> {
                writer.write_bytes(value.as_ref());
                Ok(())
            }
        }
    )*};
}
bytes! {
    [] &[u8];
    [const N: usize] &[u8; N];
    [const N: usize] [u8; N];
}

impl Value<&'static [u8]> {
    #[must_use]
    pub const fn literal(self) -> Literal {
        Literal::Bytes(self.0)
    }
}

impl<const N: usize> Value<&'static [u8; N]> {
    #[must_use]
    pub const fn literal(self) -> Literal {
        Literal::Bytes(self.0)
    }
}

impl<const N: usize> Value<[u8; N]> {
    #[must_use]
    pub const fn literal(&'static self) -> Literal {
        Literal::Bytes(&self.0)
    }
}

/// The fewest bytes that a constant takes, and whether it always takes that many.
#[must_use]
pub const fn size<E: Constant<T>, T: Copy>(_: T, literal: Literal) -> (usize, bool) {
    match literal {
        Literal::Int(_) => E::SIZE,
        Literal::Name(name) => (name.len(), false),
        Literal::Bytes(bytes) => (bytes.len(), true),
    }
}

#[must_use]
pub const fn schema<E: Constant<T>, T: Copy>(_: T, literal: Literal) -> Schema {
    if let Literal::Bytes(bytes) = literal { Schema::Bytes(Length::Fixed(bytes.len())) } else { *E::SCHEMA }
}
