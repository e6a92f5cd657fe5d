//! Tuples, and types that take no bytes.

use core::marker::PhantomData;

use super::args::PairArgs;
use super::describe::schema;
use super::items::decode_item;
use super::macros::{decode, describe, encode, fill, placeholder, plain, sizes};
use super::plain::Own;
use super::sizes::Sizes;
use super::{DecodeAs, DescribeAs, EncodeAs, Order, Plain};
use crate::schema::Schema;
use crate::write::Findings;
use crate::{Decode, Describe, Encode, Result, Writer};

/// `key(..)` and `value(..)`: a pair whose halves have the encodings `First` and `Second`.
#[derive(Debug)]
pub struct Pair<First = Plain, Second = Plain>(PhantomData<(First, Second)>);

/// An encoding that can write a map's entry from its two halves.
pub trait EncodeEntry<K, V, A: PairArgs> {
    type Key: EncodeAs<K, A::Key>;
    type Value: EncodeAs<V, A::Value>;

    #[inline]
    fn encode_entry<O: Order>(
        entry: (&K, &V),
        args: A,
        writer: &mut Writer<'_>,
        found: Findings<'_>,
    ) -> Result<()> {
        let (for_key, for_value) = args.halves();
        Self::Key::__encode::<O>(entry.0, for_key, writer, found).map_err(|error| error.within_item(0))?;
        Self::Value::__encode::<O>(entry.1, for_value, writer, found).map_err(|error| error.within_item(1))
    }
}

impl<E: EncodeAs<K, A::Key>, F: EncodeAs<V, A::Value>, K, V, A: PairArgs> EncodeEntry<K, V, A>
    for Pair<E, F>
{
    type Key = E;
    type Value = F;
}

impl<K: Encode, V: Encode> EncodeEntry<K, V, ()> for Plain {
    type Key = Self;
    type Value = Self;
}

impl<E: EncodeAs<K, A::Key>, F: EncodeAs<V, A::Value>, K, V, A: PairArgs> EncodeAs<(K, V), A> for Pair<E, F> {
    encode!((K, V), A, |(key, value), args, writer, found| Self::encode_entry::<O>(
        (key, value),
        args,
        writer,
        found
    ));
}

impl<'de, E: DecodeAs<'de, K, A::Key>, F: DecodeAs<'de, V, A::Value>, K, V, A: PairArgs>
    DecodeAs<'de, (K, V), A> for Pair<E, F>
{
    const MIN_SIZE: usize = E::MIN_SIZE + F::MIN_SIZE;
    const __IS_FIXED: bool = E::__IS_FIXED && F::__IS_FIXED;
    const __IS_ASSEMBLED: bool = E::__IS_ASSEMBLED || F::__IS_ASSEMBLED;

    sizes!(E::__BITS.then(F::__BITS));
    decode!((K, V), A, |args, reader| {
        let (for_key, for_value) = args.halves();
        Ok((decode_item::<E, K, _, O>(0, for_key, reader)?, decode_item::<F, V, _, O>(1, for_value, reader)?))
    });
    placeholder!((K, V), E::placeholder().zip(F::placeholder()));
    fill!((K, V), A, |slot, args, input, reader| {
        let (for_key, for_value) = args.halves();
        let input = E::__fill::<O>(&mut slot.0, for_key, input, reader)?;
        F::__fill::<O>(&mut slot.1, for_value, input, reader)
    });
}

describe!([E: DescribeAs<K>, F: DescribeAs<V>, K, V] Pair<E, F>, (K, V),
    &Schema::Tuple(&[schema::<E, K, O>(), schema::<F, V, O>()]));

macro_rules! tuples {
    ([$($done:ident $at:tt)*]) => {};
    ([$($done:ident $at:tt)*] $next:ident $next_at:tt $($rest:tt)*) => {
        tuples!(@impl $($done $at)* $next $next_at);
        tuples!([$($done $at)* $next $next_at] $($rest)*);
    };
    (@impl $($ty:ident $index:tt)*) => {
        impl<$($ty: Encode),*> EncodeAs<($($ty,)*)> for Own {
            encode!(($($ty,)*), (), |tuple, (), writer, found| {
                $(tuple.$index.__encode::<O>(writer, found).map_err(|error| error.within_item($index))?;)*
                Ok(())
            });
        }

        impl<'de, $($ty: Decode<'de>),*> DecodeAs<'de, ($($ty,)*)> for Own {
            const MIN_SIZE: usize = 0 $(+ $ty::MIN_SIZE)*;
            const __IS_FIXED: bool = $($ty::__IS_FIXED)&&*;
            const __IS_ASSEMBLED: bool = $($ty::__IS_ASSEMBLED)||*;

            sizes!(Sizes::NOTHING $(.then($ty::__BITS.aligned(1)))*);
            decode!(($($ty,)*), (), |(), reader| Ok(($(decode_item::<Plain, $ty, (), O>($index, (), reader)?,)*)));
            placeholder!(($($ty,)*), Some(($($ty::placeholder()?,)*)));
            fill!(($($ty,)*), (), |slot, (), input, reader| {
                $(let input = slot.$index.__fill::<O>(input, reader)?;)*
                Some(input)
            });
        }

        describe!([$($ty: Describe),*] Own, ($($ty,)*), &Schema::Tuple(&[$(schema::<Plain, $ty, O>()),*]));
        plain!([$($ty),*] ($($ty,)*) as Own);
    };
}
tuples!([] A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7 I 8 J 9 K 10 L 11);

macro_rules! nothing {
    ($([$($generics:tt)*] $ty:ty = $value:expr;)*) => {$(
        impl<$($generics)*> EncodeAs<$ty> for Own {
            encode!($ty, (), |_, (), _, _| Ok(()));
        }

        impl<'de, $($generics)*> DecodeAs<'de, $ty> for Own {
            const __IS_FIXED: bool = true;

            decode!(leaf: $ty, (), |(), _| Ok($value));
            placeholder!($ty, Some($value));
        }

        describe!([$($generics)*] Own, $ty, &Schema::Tuple(&[]));
        plain!([$($generics)*] $ty as Own);
    )*};
}
nothing! {
    [] () = ();
    [T: ?Sized] PhantomData<T> = PhantomData;
}
