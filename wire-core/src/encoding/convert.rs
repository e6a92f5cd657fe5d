//! Values that are written as another type.

use alloc::ffi::CString;
use core::fmt::Display;
use core::marker::PhantomData;
use core::mem::needs_drop;
use core::num::NonZero;

use super::describe::schema;
use super::macros::{decode, describe, encode, fill, placeholder, plain, sizes};
use super::number::Inherited;
use super::plain::Own;
use super::terminated::Terminated;
use super::terminator::Terminator;
use super::{Args, Be, DecodeAs, DescribeAs, EncodeAs, Le, Little, Plain, VarInt, VarUint, in_place};
use crate::{Error, ErrorKind};

/// `via = W`: a value that is converted to a `W` and back, which is written in the encoding `E`.
///
/// `TAKES_ZERO` says that `W` is a number or a bool, and that the decoder accepts its placeholder, which is zero.
#[derive(Debug)]
pub struct Via<W, E, const TAKES_ZERO: bool>(PhantomData<(W, E)>);

#[cold]
pub(crate) fn unconvertible(reason: impl Display) -> Error {
    Error::new(ErrorKind::Invalid, reason)
}

impl<W: TryFrom<T, Error: Display>, E: EncodeAs<W, A>, T: Clone, A: Args, const TAKES_ZERO: bool>
    EncodeAs<T, A> for Via<W, E, TAKES_ZERO>
{
    encode!(T, A, |value, args, writer, found| {
        // The conversion back may give another value.
        found.note_possible_change();
        E::__encode::<O>(&W::try_from(value.clone()).map_err(unconvertible)?, args, writer, found)
    });
}

impl<'de, W, E: DecodeAs<'de, W, A>, T: TryFrom<W, Error: Display>, A: Args, const TAKES_ZERO: bool>
    DecodeAs<'de, T, A> for Via<W, E, TAKES_ZERO>
{
    const MIN_SIZE: usize = E::MIN_SIZE;
    const __IS_FIXED: bool = E::__IS_FIXED;
    const __IS_ASSEMBLED: bool = needs_drop::<T>() || !TAKES_ZERO && !E::__IS_FIXED;

    sizes!(E::__BITS);
    decode!(T, A, |args, reader| {
        let start = reader.position();
        T::try_from(in_place::inner::<E, W, A, O>(args, reader)?)
            .map_err(|reason| unconvertible(reason).at(start))
    });
    // A conversion must see no value that the decoder would refuse, and `Drop` none that wasn't decoded.
    placeholder!(
        T,
        match (TAKES_ZERO || E::__cells::<Little>().is_some()) && !needs_drop::<T>() {
            true => T::try_from(E::placeholder()?).ok(),
            false => None,
        }
    );
    fill!(T, A, |slot, args, input, reader| {
        let mut read = None;
        let rest = in_place::inserted::<E, W, A, O>(args, input, reader, |value| Some(read.insert(value)))?;
        *slot = T::try_from(read?).ok()?;
        Some(rest)
    });
}

describe!([W, E: DescribeAs<W>, T, const TAKES_ZERO: bool] Via<W, E, TAKES_ZERO>, T, schema::<E, W, O>());

/// Gives a type the encodings of the integer that it is made from.
macro_rules! as_integer {
    ($ty:ty, $int:ty, $placeholder:expr, $new:expr, $refusal:literal; $($encoding:ident)*) => {$(
        impl EncodeAs<$ty> for $encoding {
            encode!($ty, (), |value, (), writer, found| {
                <Self as EncodeAs<$int>>::__encode::<O>(&(*value).into(), (), writer, found)
            });
        }

        impl<'de> DecodeAs<'de, $ty> for $encoding {
            const MIN_SIZE: usize = <Self as DecodeAs<'de, $int>>::MIN_SIZE;
            const __IS_FIXED: bool = <Self as DecodeAs<'de, $int>>::__IS_FIXED;

            sizes!(<Self as DecodeAs<'de, $int>>::__BITS);
            decode!(leaf: $ty, (), |(), reader| {
                let start = reader.position();
                let number: $int = Self::__decode::<O>((), reader)?;
                $new(number).ok_or_else(|| Error::new(ErrorKind::OutOfRange, format_args!($refusal, number)).at(start))
            });
            placeholder!($ty, Some($placeholder));
            fill!($ty, (), |slot, (), input, reader| {
                let mut number: $int = 0;
                let rest = Self::__fill::<O>(&mut number, (), input, reader)?;
                in_place::store(slot, Some(($new(number)?, rest)))
            });
        }

        describe!([] $encoding, $ty, schema::<Self, $int, O>());
    )*};
}

macro_rules! non_zero {
    ($($int:ident: $own:ident $(, $other:ident)*;)*) => {$(
        as_integer!(
            NonZero<$int>, $int, NonZero::<$int>::MAX, NonZero::new, "the value is {}, which its type excludes";
            $own Be $($other)*
        );
        plain!([] NonZero<$int> as $own);
    )*};
}
non_zero! {
    u8: Le; u16: Inherited, Le, VarUint; u32: Inherited, Le, VarUint; u64: Inherited, Le, VarUint; u128: Inherited, Le;
    i8: Le; i16: Inherited, Le, VarInt; i32: Inherited, Le, VarInt; i64: Inherited, Le, VarInt; i128: Inherited, Le;
}

as_integer!(char, u32, '\0', char::from_u32, "{:#x} is no Unicode scalar value"; Inherited Le Be VarUint);
plain!([] char as Inherited);

type NulTerminated = Terminated<Terminator<0, 8, false>, { usize::MAX }, 0, Plain>;

impl EncodeAs<CString> for Own {
    encode!(CString, (), |text, (), writer, _| {
        writer.write_bytes(text.as_bytes_with_nul());
        Ok(())
    });
}

impl<'de> DecodeAs<'de, CString> for Own {
    const MIN_SIZE: usize = 1;
    const __IS_ASSEMBLED: bool = true;

    decode!(leaf: CString, (), |(), reader| {
        let bytes = reader.read_as::<NulTerminated, &[u8]>()?;
        reader.charge(bytes.len() + 1)?;
        CString::new(bytes).map_err(unconvertible)
    });
}

describe!([] Own, CString, <NulTerminated as DescribeAs<&str>>::SCHEMA);
plain!([] CString as Own);
