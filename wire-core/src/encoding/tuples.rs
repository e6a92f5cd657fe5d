//! Tuples, and types that take no bytes.

use core::marker::PhantomData;

use super::items::decode_item;
use super::macros::{decode, encode};
use super::order::{Big, BigOf};
use super::{Args, DecodeAs, DescribeAs, EncodeAs, Plain};
use crate::read::in_place::{Filled, fill, placeholder};
use crate::schema::Schema;
use crate::write::{End, end};
use crate::{Decode, Describe, Encode, Reader, Result, Writer};

/// `key(..)` and `value(..)`: a pair whose halves have the encodings `A` and `B`.
#[derive(Debug)]
pub struct Pair<A = Plain, B = Plain>(PhantomData<(A, B)>);

/// An encoding that can write a map's entry from its two halves.
pub trait EncodeEntry<K, V> {
    fn encode_entry(key: &K, value: &V, args: Args, writer: &mut Writer<'_>, end: &mut End) -> Result<()>;

    /// The twin for [`Big`].
    fn encode_big_entry(key: &K, value: &V, writer: &mut Writer<'_>, end: &mut End) -> Result<()> {
        Self::encode_entry(key, value, Args::NONE, writer, end)
    }
}

impl<A: EncodeAs<K>, B: EncodeAs<V>, K, V> EncodeEntry<K, V> for Pair<A, B> {
    #[inline]
    fn encode_entry(key: &K, value: &V, args: Args, writer: &mut Writer<'_>, end: &mut End) -> Result<()> {
        A::__encode_part(key, args, writer, end).map_err(|error| error.within_item(0))?;
        B::__encode_part(value, args, writer, end).map_err(|error| error.within_item(1))
    }
}

impl<K: Encode, V: Encode> EncodeEntry<K, V> for Plain {
    fn encode_entry(key: &K, value: &V, args: Args, writer: &mut Writer<'_>, end: &mut End) -> Result<()> {
        <Pair<Self, Self>>::encode_entry(key, value, args, writer, end)
    }

    fn encode_big_entry(key: &K, value: &V, writer: &mut Writer<'_>, end: &mut End) -> Result<()> {
        <Pair<Big, Big>>::encode_entry(key, value, Args::NONE, writer, end)
    }
}

impl<E: EncodeEntry<K, V>, K, V> EncodeEntry<K, V> for BigOf<E> {
    fn encode_entry(key: &K, value: &V, _: Args, writer: &mut Writer<'_>, end: &mut End) -> Result<()> {
        E::encode_big_entry(key, value, writer, end)
    }
}

impl<A: EncodeAs<K>, B: EncodeAs<V>, K, V> EncodeAs<(K, V)> for Pair<A, B> {
    encode!((K, V), |pair, args, writer, end| Self::encode_entry(&pair.0, &pair.1, args, writer, end));
}

impl<'de, A: DecodeAs<'de, K>, B: DecodeAs<'de, V>, K, V> DecodeAs<'de, (K, V)> for Pair<A, B> {
    const MIN_SIZE: usize = A::MIN_SIZE + B::MIN_SIZE;
    const __IS_FIXED: bool = A::__IS_FIXED && B::__IS_FIXED;

    decode!((K, V), |args, reader| {
        Ok((decode_item::<A, K>(0, args, reader)?, decode_item::<B, V>(1, args, reader)?))
    });
    placeholder!((K, V), |asker| A::__placeholder(asker).zip(B::__placeholder(asker)));
    fill!((K, V), |slot, args, input, reader| {
        let input = A::__fill(&mut slot.0, args, input, reader)?;
        B::__fill(&mut slot.1, args, input, reader)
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
                end::whole::<Plain, Self>(self, Args::NONE, writer)
            }

            #[inline]
            fn __encode_part(&self, writer: &mut Writer<'_>, end: &mut End) -> Result<()> {
                $(self.$index.__encode_part(writer, end).map_err(|error| error.within_item($index))?;)*
                Ok(())
            }

            #[inline]
            fn __encode_big(&self, writer: &mut Writer<'_>, end: &mut End) -> Result<()> {
                $(self.$index.__encode_big(writer, end).map_err(|error| error.within_item($index))?;)*
                Ok(())
            }
        }

        impl<'de, $($ty: Decode<'de>),*> Decode<'de> for ($($ty,)*) {
            const MIN_SIZE: usize = 0 $(+ $ty::MIN_SIZE)*;
            const __IS_FIXED: bool = $($ty::__IS_FIXED)&&*;

            #[inline]
            fn decode(reader: &mut Reader<'de>) -> Result<Self> {
                Ok(($(decode_item::<Plain, $ty>($index, Args::NONE, reader)?,)*))
            }

            placeholder!(Self, |asker| Some(($($ty::__placeholder(asker)?,)*)));

            #[inline]
            fn __fill(&mut self, mut input: &'de [u8], reader: &mut Reader<'de>) -> Filled<'de> {
                $(input = self.$index.__fill(input, reader)?;)*
                Some(input)
            }

            #[inline]
            fn __decode_big(reader: &mut Reader<'de>) -> Result<Self> {
                Ok(($(decode_item::<Big, $ty>($index, Args::NONE, reader)?,)*))
            }

            #[inline]
            fn __fill_big(&mut self, mut input: &'de [u8], reader: &mut Reader<'de>) -> Filled<'de> {
                $(input = self.$index.__fill_big(input, reader)?;)*
                Some(input)
            }
        }

        impl<$($ty: Describe),*> Describe for ($($ty,)*) {
            const SCHEMA: &'static Schema = &Schema::Tuple(&[$($ty::SCHEMA),*]);
            const __BIG_SCHEMA: &'static Schema = &Schema::Tuple(&[$($ty::__BIG_SCHEMA),*]);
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
            const __IS_FIXED: bool = true;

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
