//! Slices, and the lists that deref to one.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::items::{count_in, decode_item, decode_vec, encode_last};
use super::macros::{decode, plain};
use super::order::{BigOf, big_items};
use super::{Args, DecodeAs, DescribeAs, EncodeAs, Length, Seq};
use crate::read::edge::Reliance;
use crate::read::in_place::{self, fill, placeholder};
use crate::schema::Schema;
use crate::write::{End, end};
use crate::{List, Reader, Result, Writer};

macro_rules! slices {
    ($($ty:ty),*) => {$(
        impl<L: Length, E: EncodeAs<T>, T> EncodeAs<$ty> for Seq<L, E> {
            #[inline]
            fn encode(values: &$ty, writer: &mut Writer<'_>) -> Result<()> {
                if L::IS_REST {
                    // Hand-written codecs use this to write items with no count, and frame them themselves.
                    L::write(values.len(), Args::NONE, writer)?;
                    return E::__encode_items(values, Args::NONE, writer, &mut { End::ANYWHERE });
                }
                end::whole::<Self, $ty>(values, Args::NONE, writer)
            }

            #[inline]
            fn __encode_part(values: &$ty, args: Args, writer: &mut Writer<'_>, end: &mut End) -> Result<()> {
                L::write(values.len(), args, writer)?;
                writer.cursor.expect(values.len() * size_of::<T>());
                if L::IS_REST {
                    return encode_rest::<L, E, T>(values, args.for_items(), writer, end);
                }
                if values.is_empty() { Ok(()) } else { E::__encode_items(values, args.for_items(), writer, end) }
            }

            big_items!(encode $ty);
        }

        impl<L: Length, E: DescribeAs<T>, T> DescribeAs<$ty> for Seq<L, E> {
            const SCHEMA: &'static Schema = &Schema::List(L::SCHEMA, E::SCHEMA);
            big_items!(describe $ty);
        }
    )*};
}
slices!([T], &[T], Box<[T]>, Vec<T>, List<T>);

#[inline]
fn encode_rest<L: Length, E: EncodeAs<T>, T>(
    values: &[T],
    args: Args,
    writer: &mut Writer<'_>,
    end: &mut End,
) -> Result<()> {
    if E::__is_never_empty() {
        E::__encode_items(values, args, writer, end)?;
    } else if let Some((last, others)) = values.split_last() {
        E::__encode_items(others, args, writer, end)?;
        encode_last::<L>(writer, end, |writer, end| E::__encode_part(last, args, writer, end))
            .map_err(|error| error.within_item(others.len()))?;
    }
    L::finish(writer, end);
    Ok(())
}

const fn max_size<'de, L: Length, E: DecodeAs<'de, T>, T>() -> usize {
    if L::IS_REST && E::__IS_FIXED { L::MAX.saturating_mul(E::MIN_SIZE) } else { usize::MAX }
}

impl<'de, L: Length, E: DecodeAs<'de, T>, T> DecodeAs<'de, Vec<T>> for Seq<L, E> {
    const MIN_SIZE: usize = L::MIN_BYTES;
    const __MAX_SIZE: usize = max_size::<L, E, T>();

    decode!(Vec<T>, |args, reader| decode_vec::<L, E, T>(args, reader));
    placeholder!(Vec<T>, |_| Some(Vec::new()));
    fill!(Vec<T>, |slot, args, input, reader| {
        let (count, rest) = if L::IS_REST {
            let Some(count) = count_in::<L, E, T>(input) else {
                return in_place::exactly(slot, input, reader, |reader| Self::__decode_part(args, reader));
            };
            reader.rely_on(Reliance::End);
            (count, input)
        } else {
            L::take(args, input, reader)?
        };
        if count == 0 { Some(rest) } else { E::__fill_items(slot, count, args.for_items(), rest, reader) }
    });
    big_items!(decode Vec<T>);
}

impl<'de, L: Length, E: DecodeAs<'de, T>, T> DecodeAs<'de, Box<[T]>> for Seq<L, E> {
    const MIN_SIZE: usize = L::MIN_BYTES;
    const __MAX_SIZE: usize = max_size::<L, E, T>();

    decode!(Box<[T]>, |args, reader| into_boxed(decode_vec::<L, E, T>(args, reader)?, reader));
    big_items!(decode Box<[T]>);
}

pub(super) fn into_boxed<T>(items: Vec<T>, reader: &mut Reader<'_>) -> Result<Box<[T]>> {
    if items.len() < items.capacity() {
        // Shrinking may move the items.
        reader.charge(size_of_val(items.as_slice()))?;
    }
    Ok(items.into_boxed_slice())
}

impl<'de, L: Length, E: DecodeAs<'de, T>, T> DecodeAs<'de, List<T>> for Seq<L, E> {
    const MIN_SIZE: usize = L::MIN_BYTES;
    const __MAX_SIZE: usize = max_size::<L, E, T>();

    decode!(List<T>, |args, reader| {
        if L::IS_REST {
            return decode_vec::<L, E, T>(args, reader).map(List::from);
        }
        match L::read(args, reader)? {
            0 => Ok(List::new()),
            1 => reader
                .nested_for::<T, _>(|reader| decode_item::<E, T>(0, args.for_items(), reader).map(List::one)),
            count => E::__decode_items(count, args.for_items(), reader).map(List::from),
        }
    });
    placeholder!(List<T>, |_| Some(List::new()));
    fill!(List<T>, |slot, args, input, reader| match L::take(args, input, reader) {
        Some((1, rest)) if !L::IS_REST => {
            let outer = reader.try_descend::<T>()?;
            let rest = in_place::inserted::<E, T>(args.for_items(), rest, reader, |item| {
                in_place::overwrite(slot, List::one(item));
                slot.first_mut()
            });
            reader.ascend::<T>(outer);
            rest
        }
        _ => Self::__fill(slot.as_vec_mut()?, args, input, reader),
    });
    big_items!(decode List<T>);
}

plain!(@write [T,] [T] as Seq, or BigOf<Seq>);
plain!([T,] Vec<T> as Seq, or BigOf<Seq>);
plain!([T,] List<T> as Seq, or BigOf<Seq>);
