//! The constants of `magic`. One that is named has a type that the macro cannot see, so the compiler picks the impl.

use core::fmt::Display;

use crate::encoding::describe::{self, Described};
use crate::encoding::in_place::Filled;
use crate::encoding::sizes::Sizes;
use crate::encoding::{DecodeAs, DescribeAs, EncodeAs, Integer, Little, Order};
use crate::quote::{Numeral, Quoted};
use crate::schema::{Length, Literal, Number, Schema};
use crate::write::Findings;
use crate::{Describe, Error, ErrorKind, Reader, Result, Writer};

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
pub trait Constant<T, A> {
    /// The fewest bytes that a number takes, and whether it always takes that many.
    const SIZE: (usize, bool) = (0, true);
    /// The sizes of a number.
    const BITS: Sizes = Sizes::NOTHING;

    /// The form of a number or a string. That of bytes comes from their value.
    fn schema<O: Order>() -> impl Described {
        <()>::__schema::<O>()
    }

    fn read<O: Order>(value: T, spelling: Spelling, args: A, reader: &mut Reader<'_>) -> Result<()>;
    fn skip<'de, O: Order>(value: T, args: A, input: &'de [u8], reader: &mut Reader<'de>) -> Filled<'de>;
    fn write<O: Order>(value: T, args: A, writer: &mut Writer<'_>, found: Findings<'_>) -> Result<()>;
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
        impl<E: EncodeAs<$ty, A> + for<'de> DecodeAs<'de, $ty, A> + DescribeAs<$ty>, A> Constant<$ty, A> for E {
            const SIZE: (usize, bool) = (<E as DecodeAs<'_, $ty, A>>::MIN_SIZE, <E as DecodeAs<'_, $ty, A>>::__IS_FIXED);
            const BITS: Sizes = <E as DecodeAs<'_, $ty, A>>::__BITS;

            fn schema<O: Order>() -> impl Described {
                E::__schema::<O>()
            }

            #[inline]
            fn read<O: Order>(value: $ty, spelling: Spelling, args: A, reader: &mut Reader<'_>) -> Result<()> {
                let numeral = |number: $ty| Numeral { number: number.to_i128(), hex_digits: spelling.hex_digits };
                match E::__decode::<O>(args, reader)? {
                    found if found == value => Ok(()),
                    found => Err(mismatch(numeral(value), numeral(found))),
                }
            }

            #[inline]
            fn skip<'de, O: Order>(value: $ty, args: A, input: &'de [u8], reader: &mut Reader<'de>) -> Filled<'de> {
                let mut found = value;
                E::__fill::<O>(&mut found, args, input, reader).filter(|_| found == value)
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn write<O: Order>(value: $ty, args: A, writer: &mut Writer<'_>, found: Findings<'_>) -> Result<()> {
                E::__encode::<O>(&value, args, writer, found)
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
impl<'a, E: EncodeAs<str, A> + for<'de> DecodeAs<'de, &'de [u8], A> + DescribeAs<str>, A> Constant<&'a str, A>
    for E
{
    const SIZE: (usize, bool) = (0, false);

    fn schema<O: Order>() -> impl Described {
        E::__schema::<O>()
    }

    fn read<O: Order>(value: &'a str, spelling: Spelling, args: A, reader: &mut Reader<'_>) -> Result<()> {
        let (start, expected) = (reader.position(), value.as_bytes());
        match E::__decode::<O>(args, reader)? {
            found if found == expected => Ok(()),
            found if spelling.ignore_case && found.eq_ignore_ascii_case(expected) => {
                other_case(found, reader, start)
            }
            found => Err(mismatch(Quoted::Bytes(expected), Quoted::Bytes(found))),
        }
    }

    /// A name in another letter case is left to the exact decoder.
    #[inline]
    fn skip<'de, O: Order>(
        value: &'a str,
        args: A,
        input: &'de [u8],
        reader: &mut Reader<'de>,
    ) -> Filled<'de> {
        let mut found: &[u8] = &[];
        E::__fill::<O>(&mut found, args, input, reader).filter(|_| found == value.as_bytes())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write<O: Order>(value: &'a str, args: A, writer: &mut Writer<'_>, found: Findings<'_>) -> Result<()> {
        E::__encode::<O>(value, args, writer, found)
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
        impl<E, A, $($generics)*> Constant<$ty, A> for E {
            #[inline]
            fn read<O: Order>(value: $ty, _: Spelling, _: A, reader: &mut Reader<'_>) -> Result<()> {
                match reader.read_bytes(value.len())? {
                    found if found == value.as_ref() => Ok(()),
                    found => Err(mismatch(Quoted::Bytes(value.as_ref()), Quoted::Bytes(found))),
                }
            }

            #[inline]
            fn skip<'de, O: Order>(value: $ty, _: A, input: &'de [u8], _: &mut Reader<'de>) -> Filled<'de> {
                input.strip_prefix::<[u8]>(value.as_ref())
            }

            #[inline]
            fn write<O: Order>(value: $ty, _: A, writer: &mut Writer<'_>, _: Findings<'_>) -> Result<()> {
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
pub const fn size<E: Constant<T, A>, T: Copy, A>(_: T, literal: Literal) -> (usize, bool) {
    match literal {
        Literal::Int(_) => E::SIZE,
        Literal::Name(name) => (name.len(), false),
        Literal::Bytes(bytes) => (bytes.len(), true),
    }
}

#[must_use]
pub const fn bits<E: Constant<T, A>, T: Copy, A>(value: T, literal: Literal) -> Sizes {
    match (literal, schema::<E, T, A, Little>(value, literal)) {
        (Literal::Int(number), Schema::Int(form)) => match form.bytes_of(number) {
            Some(bytes) => Sizes::bytes(bytes.len()),
            None => E::BITS,
        },
        (Literal::Name(name), Schema::String(Length::Prefix(form))) => Sizes::bytes(name.len()).behind(form),
        (Literal::Bytes(bytes), _) => Sizes::bytes(bytes.len()),
        (Literal::Int(_), _) => E::BITS,
        (Literal::Name(_), _) => Sizes::ANY,
    }
}

#[must_use]
pub const fn schema<E: Constant<T, A>, T: Copy, A, O: Order>(_: T, literal: Literal) -> Schema {
    if let Literal::Bytes(bytes) = literal {
        Schema::Bytes(Length::Fixed(bytes.len()))
    } else {
        *describe::schema_of(E::schema::<O>)
    }
}

/// A constant in a survey. Its bytes are the same in every item of a list, so it counts as no wider than one.
#[must_use]
pub const fn outline<E: Constant<T, A>, T: Copy, A, O: Order>(value: T, literal: Literal) -> Schema {
    Schema::Int(Number { is_open: schema::<E, T, A, O>(value, literal).is_open(), ..Number::BYTE })
}
