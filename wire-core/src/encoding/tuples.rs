//! Tuples, and types that take no bytes.

use core::marker::PhantomData;

use super::items::decode_item;
use super::{DecodeAs, DescribeAs, EncodeAs, Plain};
use crate::fill::{Filled, in_place};
use crate::schema::Schema;
use crate::{Decode, Describe, Encode, Reader, Result, Writer};

/// `key(..)` and `value(..)`: a pair whose halves have the encodings `A` and `B`.
#[derive(Debug)]
pub struct Pair<A = Plain, B = Plain>(PhantomData<(A, B)>);

impl<A: EncodeAs<K>, B: EncodeAs<V>, K, V> EncodeAs<(K, V)> for Pair<A, B> {
    #[inline]
    fn encode((key, value): &(K, V), writer: &mut Writer<'_>) -> Result<()> {
        A::encode(key, writer).map_err(|error| error.within_item(0))?;
        B::encode(value, writer).map_err(|error| error.within_item(1))
    }
}

impl<'de, A: DecodeAs<'de, K>, B: DecodeAs<'de, V>, K, V> DecodeAs<'de, (K, V)> for Pair<A, B> {
    const MIN_SIZE: usize = A::MIN_SIZE + B::MIN_SIZE;

    #[inline]
    fn decode(reader: &mut Reader<'de>) -> Result<(K, V)> {
        Ok((decode_item::<A, K>(0, reader)?, decode_item::<B, V>(1, reader)?))
    }

    in_place!((K, V) = A::placeholder().zip(B::placeholder()), |slot, input, reader| {
        B::__fill(&mut slot.1, A::__fill(&mut slot.0, input, reader)?, reader)
    });
}

impl<A: DescribeAs<K>, B: DescribeAs<V>, K, V> DescribeAs<(K, V)> for Pair<A, B> {
    const SCHEMA: &'static Schema = &Schema::Tuple(&[A::SCHEMA, B::SCHEMA]);
}

macro_rules! tuples {
    ([$($done:ident $at:tt)*]) => {};
    ([$($done:ident $at:tt)*] $next:ident $next_at:tt $($rest:tt)*) => {
        tuples!(@impl $($done $at)* $next $next_at);
        tuples!([$($done $at)* $next $next_at] $($rest)*);
    };
    (@impl $($ty:ident $index:tt)*) => {
        impl<$($ty: Encode),*> Encode for ($($ty,)*) {
            #[inline]
            fn encode(&self, writer: &mut Writer<'_>) -> Result<()> {
                $(self.$index.encode(writer).map_err(|error| error.within_item($index))?;)*
                Ok(())
            }
        }

        impl<'de, $($ty: Decode<'de>),*> Decode<'de> for ($($ty,)*) {
            const MIN_SIZE: usize = 0 $(+ $ty::MIN_SIZE)*;

            #[inline]
            fn decode(reader: &mut Reader<'de>) -> Result<Self> {
                Ok(($(decode_item::<Plain, $ty>($index, reader)?,)*))
            }

            #[inline]
            fn placeholder() -> Option<Self> {
                Some(($($ty::placeholder()?,)*))
            }

            #[inline]
            fn __fill(&mut self, mut input: &'de [u8], reader: &mut Reader<'de>) -> Filled<'de> {
                $(input = self.$index.__fill(input, reader)?;)*
                Some(input)
            }
        }

        impl<$($ty: Describe),*> Describe for ($($ty,)*) {
            const SCHEMA: &'static Schema = &Schema::Tuple(&[$($ty::SCHEMA),*]);
        }
    };
}
tuples!([] A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7 I 8 J 9 K 10 L 11);

macro_rules! nothing {
    ($([$($generics:tt)*] $ty:ty = $value:expr;)*) => {$(
        impl<$($generics)*> Encode for $ty {
            #[inline]
            fn encode(&self, _: &mut Writer<'_>) -> Result<()> {
                Ok(())
            }
        }

        impl<$($generics)*> Decode<'_> for $ty {
            #[inline]
            fn decode(_: &mut Reader<'_>) -> Result<Self> {
                Ok($value)
            }

            #[inline]
            fn placeholder() -> Option<Self> {
                Some($value)
            }
        }

        impl<$($generics)*> Describe for $ty {
            const SCHEMA: &'static Schema = &Schema::Tuple(&[]);
        }
    )*};
}
nothing! {
    [] () = ();
    [T: ?Sized] PhantomData<T> = PhantomData;
}
