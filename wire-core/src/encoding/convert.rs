//! Values that are written as another type.

use alloc::ffi::CString;
use core::fmt::Display;
use core::marker::PhantomData;
use core::num::NonZero;

use super::macros::{decode, encode, plain};
use super::terminated::Terminated;
use super::{Be, DecodeAs, DescribeAs, EncodeAs, Le, Plain, VarInt, VarUint};
use crate::read::in_place::{self, Asker, fill, placeholder};
use crate::schema::Schema;
use crate::{Decode, Describe, Encode, Error, ErrorKind, Reader, Result, Writer};

/// `via = W`: a value that is converted to a `W` and back, which is written in the encoding `E`.
#[derive(Debug)]
pub struct Via<W, E>(PhantomData<(W, E)>);

#[cold]
fn unconvertible(reason: impl Display) -> Error {
    Error::new(ErrorKind::Invalid, reason)
}

impl<W: TryFrom<T, Error: Display>, E: EncodeAs<W>, T: Clone> EncodeAs<T> for Via<W, E> {
    encode!(T, |value, args, writer, end| {
        E::__encode_part(&W::try_from(value.clone()).map_err(unconvertible)?, args, writer, end)
    });
}

impl<'de, W, E: DecodeAs<'de, W>, T: TryFrom<W, Error: Display>> DecodeAs<'de, T> for Via<W, E> {
    const MIN_SIZE: usize = E::MIN_SIZE;
    const __IS_FIXED: bool = E::__IS_FIXED;

    decode!(T, |args, reader| {
        let start = reader.position();
        T::try_from(E::__decode_part(args, reader)?).map_err(|reason| unconvertible(reason).at(start))
    });
    // A conversion may allocate, or make a value whose `Drop` must not see it.
    placeholder!(T, |asker| match asker {
        Asker::Decoder if !core::mem::needs_drop::<T>() => T::try_from(E::__placeholder(Asker::User)?).ok(),
        _ => None,
    });
    fill!(T, |slot, args, input, reader| {
        let mut read = None;
        let rest = in_place::inserted::<E, W>(args, input, reader, |value| Some(read.insert(value)))?;
        *slot = T::try_from(read?).ok()?;
        Some(rest)
    });
}

impl<W, E: DescribeAs<W>, T> DescribeAs<T> for Via<W, E> {
    const SCHEMA: &'static Schema = E::SCHEMA;
}

/// Gives a type the encodings of the integer that it is made from.
macro_rules! as_integer {
    ($ty:ty, $int:ty, $placeholder:expr, $new:expr, $refusal:literal; $($encoding:ident)*) => {
        $(
            impl EncodeAs<$ty> for $encoding {
                #[inline]
                fn encode(value: &$ty, writer: &mut Writer<'_>) -> Result<()> {
                    <Self as EncodeAs<$int>>::encode(&(*value).into(), writer)
                }
            }

            impl<'de> DecodeAs<'de, $ty> for $encoding {
                const MIN_SIZE: usize = <Self as DecodeAs<'de, $int>>::MIN_SIZE;
                const __IS_FIXED: bool = <Self as DecodeAs<'de, $int>>::__IS_FIXED;

                decode!($ty, |_, reader| {
                    let (start, number): (_, $int) = (reader.position(), Self::decode(reader)?);
                    $new(number).ok_or_else(|| {
                        Error::new(ErrorKind::OutOfRange, format_args!($refusal, number)).at(start)
                    })
                });
                placeholder!($ty, |_| Some($placeholder));
                fill!($ty, |slot, args, input, reader| {
                    let mut number: $int = 0;
                    let rest = Self::__fill(&mut number, args, input, reader)?;
                    in_place::store(slot, Some(($new(number)?, rest)))
                });
            }

            impl DescribeAs<$ty> for $encoding {
                const SCHEMA: &'static Schema = <Self as DescribeAs<$int>>::SCHEMA;
            }
        )*
    };
}

macro_rules! non_zero {
    ($($int:ident: $big:ident $(, $variable:ident)?;)*) => {$(
        as_integer!(
            NonZero<$int>, $int, NonZero::<$int>::MAX, NonZero::new, "the value is {}, which its type excludes";
            Le Be $($variable)?
        );
        plain!([] NonZero<$int> as Le, or $big);
    )*};
}
non_zero! {
    u8: Le; u16: Be, VarUint; u32: Be, VarUint; u64: Be, VarUint; u128: Be;
    i8: Le; i16: Be, VarInt; i32: Be, VarInt; i64: Be, VarInt; i128: Be;
}

as_integer!(char, u32, '\0', char::from_u32, "{:#x} is no Unicode scalar value"; Le Be VarUint);
plain!([] char as Le, or Be);

type NulTerminated = Terminated<0, 0, { usize::MAX }, Plain>;

impl Encode for CString {
    #[inline]
    fn encode(&self, writer: &mut Writer<'_>) -> Result<()> {
        writer.write_bytes(self.as_bytes_with_nul());
        Ok(())
    }
}

impl<'de> Decode<'de> for CString {
    const MIN_SIZE: usize = 1;

    fn decode(reader: &mut Reader<'de>) -> Result<Self> {
        let bytes = reader.read_as::<NulTerminated, &[u8]>()?;
        reader.charge(bytes.len() + 1)?;
        Self::new(bytes).map_err(unconvertible)
    }
}

impl Describe for CString {
    const SCHEMA: &'static Schema = <NulTerminated as DescribeAs<&str>>::SCHEMA;
}
