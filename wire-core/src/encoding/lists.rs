//! Slices, the lists that deref to one, and deques.

use alloc::boxed::Box;
use alloc::collections::VecDeque;
use alloc::vec::Vec;

use super::describe::schema;
use super::items::{
    count_in, decode_counted, decode_one_of, decode_vec, encode_each, encode_items, fill_counted,
};
use super::length::{LengthCodec, LengthForm, length};
use super::macros::{decode, describe, encode, fill, placeholder, plain, sizes};
use super::{Args, DecodeAs, DescribeAs, EncodeAs, Seq, in_place};
use crate::read::edge::Reliance;
use crate::schema::Schema;
use crate::write::cursor;
use crate::{List, Reader, Result};

/// A list whose items lie in one slice, or in two.
pub(super) trait Slices<T> {
    fn slices(&self) -> (&[T], &[T]);
}

/// A list that is made of items which were read into a vector.
pub(super) trait FromItems<T>: Sized {
    fn from_items(items: Vec<T>, reader: &mut Reader<'_>) -> Result<Self>;
}

macro_rules! from_items {
    ($($ty:ty => |$items:ident, $reader:pat_param| $list:expr;)*) => {$(
        impl<T> FromItems<T> for $ty {
            #[inline]
            fn from_items($items: Vec<T>, $reader: &mut Reader<'_>) -> Result<Self> {
                $list
            }
        }
    )*};
}
from_items! {
    Vec<T> => |items, _| Ok(items);
    List<T> => |items, _| Ok(items.into());
    VecDeque<T> => |items, _| Ok(items.into());
    Box<[T]> => |items, reader| into_boxed(items, reader);
}

macro_rules! lists {
    ($($ty:ty => |$list:ident| $slices:expr;)*) => {$(
        impl<T> Slices<T> for $ty {
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn slices(&self) -> (&[T], &[T]) {
                let $list = self;
                $slices
            }
        }

        impl<L: LengthCodec<A>, E: EncodeAs<T, L::Items>, T, A: Args> EncodeAs<$ty, A> for Seq<L, E> {
            // The loop is often a call, which would otherwise keep the caller's cursor in memory.
            encode!(always: $ty, A, |values, args, writer, found| cursor::in_registers(writer, |writer| {
                if const { L::IS_REST } && E::__cells::<O>().is_none() {
                    return encode_each::<L, _, A, O>(values.iter(), args, writer, found, E::__encode::<O>);
                }
                L::write::<O>(values.len(), args, writer)?;
                writer.cursor.expect(values.len() * size_of::<T>());
                let (front, back): (&[T], &[T]) = values.slices();
                if !front.is_empty() {
                    encode_items::<E, T, _, O>(front, 0, L::for_items(args), writer, found)?;
                }
                if !back.is_empty() {
                    encode_items::<E, T, _, O>(back, front.len(), L::for_items(args), writer, found)?;
                }
                L::finish(writer, found);
                Ok(())
            }));
        }

        describe!([L: LengthForm, E: DescribeAs<T>, T] Seq<L, E>, $ty,
            &Schema::List(length::<L, O>(), schema::<E, T, O>()));
    )*};
}
lists! {
    [T] => |list| (list, &[]);
    &[T] => |list| (list, &[]);
    Box<[T]> => |list| (list, &[]);
    Vec<T> => |list| (list, &[]);
    List<T> => |list| (list, &[]);
    VecDeque<T> => |list| list.as_slices();
}

const fn max_size<'de, L: LengthCodec<A>, E: DecodeAs<'de, T, L::Items>, T, A>() -> usize {
    if L::IS_REST && E::__IS_FIXED { L::MAX.saturating_mul(E::MIN_SIZE) } else { usize::MAX }
}

impl<'de, L: LengthCodec<A>, E: DecodeAs<'de, T, L::Items>, T, A: Args> DecodeAs<'de, Vec<T>, A>
    for Seq<L, E>
{
    const MIN_SIZE: usize = L::MIN_BYTES;
    const __MAX_SIZE: usize = max_size::<L, E, T, A>();

    sizes!(E::__BITS.counted(L::SCHEMA, L::MAX));
    decode!(Vec<T>, A, |args, reader| decode_vec::<L, E, T, A, O>(args, reader));
    placeholder!(Vec<T>, Some(Vec::new()));
    fill!(Vec<T>, A, |slot, args, input, reader| {
        let (count, rest) = if const { L::IS_REST } {
            let Some(count) = count_in::<L, E, T, L::Items>(input) else {
                return in_place::exactly(slot, input, reader, |reader| {
                    decode_vec::<L, E, T, A, O>(args, reader)
                });
            };
            reader.rely_on(Reliance::End);
            (count, input)
        } else {
            L::take::<O>(args, input, reader)?
        };
        if count == 0 {
            Some(rest)
        } else {
            fill_counted::<E, T, _, O>(slot, count, L::for_items(args), rest, reader)
        }
    });
}

macro_rules! decode_as_vec {
    ($($ty:ty),*) => {$(
        impl<'de, L: LengthCodec<A>, E: DecodeAs<'de, T, L::Items>, T, A: Args> DecodeAs<'de, $ty, A> for Seq<L, E> {
            const MIN_SIZE: usize = L::MIN_BYTES;
            const __MAX_SIZE: usize = max_size::<L, E, T, A>();

            sizes!(E::__BITS.counted(L::SCHEMA, L::MAX));
            decode!($ty, A, |args, reader| FromItems::from_items(decode_vec::<L, E, T, A, O>(args, reader)?, reader));
            placeholder!($ty, Some(Default::default()));
            fill!($ty, A, |slot, args, input, reader| {
                let mut items = Vec::<T>::new();
                let rest = Self::__fill::<O>(&mut items, args, input, reader)?;
                in_place::store(slot, Some((FromItems::from_items(items, reader).ok()?, rest)))
            });
        }
    )*};
}
decode_as_vec!(VecDeque<T>, Box<[T]>);

fn into_boxed<T>(items: Vec<T>, reader: &mut Reader<'_>) -> Result<Box<[T]>> {
    if items.len() < items.capacity() {
        // Shrinking may move the items.
        reader.charge(size_of_val(items.as_slice()))?;
    }
    Ok(items.into_boxed_slice())
}

impl<'de, L: LengthCodec<A>, E: DecodeAs<'de, T, L::Items>, T, A: Args> DecodeAs<'de, List<T>, A>
    for Seq<L, E>
{
    const MIN_SIZE: usize = L::MIN_BYTES;
    const __MAX_SIZE: usize = max_size::<L, E, T, A>();

    sizes!(E::__BITS.counted(L::SCHEMA, L::MAX));
    decode!(List<T>, A, |args, reader| {
        if const { L::IS_REST } {
            return decode_vec::<L, E, T, A, O>(args, reader).map(List::from);
        }
        match L::read::<O>(args, reader)? {
            0 => Ok(List::new()),
            1 => reader.nested_for::<T, _>(|reader| {
                decode_one_of::<E, T, _, O>(0, 1, L::for_items(args), reader).map(List::one)
            }),
            count => decode_counted::<E, T, _, O>(count, L::for_items(args), reader).map(List::from),
        }
    });
    placeholder!(List<T>, Some(List::new()));
    fill!(List<T>, A, |slot, args, input, reader| match L::take::<O>(args, input, reader) {
        Some((1, rest)) if !L::IS_REST => {
            let outer = reader.try_descend::<T>()?;
            let rest = in_place::inserted::<E, T, _, O>(L::for_items(args), rest, reader, |item| {
                in_place::overwrite(slot, List::one(item));
                slot.first_mut()
            });
            reader.ascend::<T>(outer);
            rest
        }
        _ => Self::__fill::<O>(slot.as_vec_mut()?, args, input, reader),
    });
}

plain!(encode[T][T] as Seq);
plain!(describe[T][T] as Seq);
plain!(decode [T] Box<[T]> as Seq);
plain!([T] Vec<T> as Seq);
plain!([T] List<T> as Seq);
plain!([T] VecDeque<T> as Seq);
