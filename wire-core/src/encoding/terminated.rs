//! Strings and lists that run up to a terminator.

use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::collections::VecDeque;
use alloc::rc::Rc;
use alloc::string::String;
#[cfg(target_has_atomic = "ptr")]
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::marker::PhantomData;

use bytes::Bytes;

use super::describe::schema;
use super::items::{Ending, decode_counted, decode_growing};
use super::length::{Given, over_max};
use super::lists::{FromItems, Slices};
use super::macros::{decode, describe, encode, fill, placeholder, sizes};
use super::order::Unmarked;
use super::resume::{Left, resume_at};
use super::sizes::Sizes;
use super::terminator::{AfterItems, ItemStarts, Spelling, holds_terminator, starts_with_terminator};
use super::{Args, DecodeAs, DescribeAs, EncodeAs, Little, Order, Plain, Seq};
use crate::schema::{Length, Schema, Sentinel};
use crate::write::Findings;
use crate::{Blob, Error, List, Reader, Result, Str, Writer};

/// `terminator = ..`: at most `MAX` bytes or items in the encoding `E`, and then the terminator `S`.
///
/// `WIDTH` is that of the `pad_to` right around it, or else 0. A value that fills the width has no terminator.
#[derive(Debug)]
pub struct Terminated<S, const MAX: usize, const WIDTH: usize, E>(PhantomData<(S, E)>);

impl<S: Spelling, const MAX: usize, const WIDTH: usize, E> Terminated<S, MAX, WIDTH, E> {
    const fn fills_width(len: usize) -> bool {
        WIDTH > 0 && len == WIDTH
    }

    /// The length of the string at the start of `input`, and that of the terminator after it.
    #[inline]
    fn measure(input: &[u8]) -> Option<(usize, usize)> {
        let width = S::AFTER_BYTES.bytes().len();
        match S::AFTER_BYTES.find(input.get(..MAX.saturating_add(width)).unwrap_or(input)) {
            Some(len) => Some((len, width)),
            None => (Self::fills_width(input.len()) && WIDTH <= MAX).then_some((WIDTH, 0)),
        }
    }

    #[inline]
    fn write_string(bytes: &[u8], writer: &mut Writer<'_>) -> Result<()> {
        let (terminator, is_full) = (&S::AFTER_BYTES, Self::fills_width(bytes.len()));
        if bytes.len() > MAX {
            return Err(over_max(bytes.len(), MAX));
        }
        if let Some(index) = if is_full { terminator.find(bytes) } else { terminator.find_early(bytes) } {
            return Err(holds_terminator(terminator, index));
        }
        writer.write_bytes(bytes);
        if !is_full {
            writer.write_bytes(terminator.bytes());
        }
        Ok(())
    }

    #[inline]
    fn write_list<T, A: Args, O: Order>(
        (front, back): (&[T], &[T]),
        args: A,
        writer: &mut Writer<'_>,
        found: Findings<'_>,
    ) -> Result<()>
    where
        E: EncodeAs<T, A> + DescribeAs<T>,
    {
        let (terminator, len) = (&AfterItems::<S, E, T, O>::SENTINEL, front.len() + back.len());
        if len > MAX {
            return Err(over_max(len, MAX));
        }
        let first = writer.position();
        let finish = |writer: &mut Writer<'_>| {
            if !Self::fills_width(writer.position() - first) {
                writer.write_bytes(terminator.bytes());
            }
        };
        if let Some(cells) = E::__cells::<O>() {
            cells.write(front, writer);
            if !back.is_empty() {
                cells.write(back, writer);
            }
            finish(writer);
            return match terminator.find_item(writer.written_from(first)?, size_of::<T>()) {
                Some(index) if index < len => {
                    Err(starts_with_terminator(terminator, index, first + index * size_of::<T>()))
                }
                _ => Ok(()),
            };
        }
        let mut starts = ItemStarts::new(*terminator);
        for (index, item) in front.iter().chain(back).enumerate() {
            let start = writer.position();
            E::__encode::<O>(item, args, writer, found).map_err(|error| error.within_item(index))?;
            // To look at all the bytes, a cursor must leave its window.
            if !writer.is_measuring() && !starts.clears(writer.written_from(start)?) {
                starts.push(start, writer.written()?)?;
            }
        }
        finish(writer);
        if writer.is_measuring() { Ok(()) } else { starts.finish(writer.written()?) }
    }

    #[inline]
    fn read_list<'de, T, A: Args, O: Order>(args: A, reader: &mut Reader<'de>) -> Result<Vec<T>>
    where
        E: DecodeAs<'de, T, A> + DescribeAs<T>,
    {
        let terminator = &AfterItems::<S, E, T, O>::SENTINEL;
        if E::__cells::<O>().is_some()
            && let Some(count) =
                terminator.find_item(reader.rest, size_of::<T>()).filter(|&count| count <= MAX)
        {
            let items = decode_counted::<E, T, A, O>(count, args, reader)?;
            return reader.read_bytes(terminator.bytes().len()).map(|_| items);
        }
        let ending = if WIDTH > 0 { Ending::TerminatorOrWidth } else { Ending::Terminator };
        decode_growing::<E, T, A, O>(ending(terminator, MAX), args, reader)
    }

    /// The schema of a list. A survey doesn't need the bytes of the terminator, which may take a survey themselves.
    const fn list_schema<T, O: Order>() -> &'static Schema
    where
        E: DescribeAs<T>,
    {
        const fn real<S: Spelling, E: DescribeAs<T>, T, O: Order>() -> &'static Schema {
            const { &Schema::List(Length::Terminated(AfterItems::<S, E, T, O>::SENTINEL), schema::<E, T, O>()) }
        }

        if O::REACH.is_none() { real::<S, E, T, O>() } else { schema::<E, T, O>() }
    }
}

#[cold]
fn unterminated(terminator: Sentinel, max: usize, reader: &mut Reader<'_>) -> Error {
    let (start, left, width) = (reader.position(), reader.rest.len(), terminator.bytes().len());
    if left >= max.saturating_add(width) {
        return over_max(max + 1, max).at(start);
    }
    let searched = (left + 1).saturating_sub(width);
    let left = Left::Until(terminator, (max - searched).saturating_add(1));
    resume_at::<Plain, u8, (), Little>(terminator.missing(reader), start + searched, left, (), reader)
}

macro_rules! strings {
    ($kind:ident: $($(#[$cfg:meta])? $ty:ty => $bytes:expr;)*) => {$(
        $(#[$cfg])?
        impl<'a, S: Spelling, const MAX: usize, const WIDTH: usize, E: Unmarked> EncodeAs<$ty> for Terminated<S, MAX, WIDTH, E> {
            encode!($ty, (), |value, (), writer, _| {
                let bytes: for<'v> fn(&'v $ty) -> &'v [u8] = $bytes;
                Self::write_string(bytes(value), writer)
            });
        }

        $(#[$cfg])?
        impl<'de: 'a, 'a, S: Spelling, const MAX: usize, const WIDTH: usize, E: Unmarked> DecodeAs<'de, $ty>
            for Terminated<S, MAX, WIDTH, E>
        {
            const MIN_SIZE: usize = S::AFTER_BYTES.bytes().len();
            const __IS_ASSEMBLED: bool = <Seq<Given> as DecodeAs<'de, $ty, (usize, ())>>::__IS_ASSEMBLED;

            sizes!(Sizes::bytes(1).times(0, MAX).then(Sizes::bytes(S::AFTER_BYTES.bytes().len())));
            decode!(leaf: $ty, (), |(), reader| {
                let (len, width) = Self::measure(reader.rest).ok_or_else(|| unterminated(S::AFTER_BYTES, MAX, reader))?;
                let value = <Seq<Given>>::__decode::<O>((len, ()), reader)?;
                reader.read_bytes(width).map(|_| value)
            });
            placeholder!($ty, <Seq<Given> as DecodeAs<'de, $ty, (usize, ())>>::placeholder());
            fill!($ty, (), |slot, (), input, reader| {
                let (len, width) = Self::measure(input)?;
                <Seq<Given>>::__fill::<O>(slot, (len, ()), input, reader)?.get(width..)
            });
        }

        $(#[$cfg])?
        impl<'a, S: Spelling, const MAX: usize, const WIDTH: usize, E: Unmarked> DescribeAs<$ty> for Terminated<S, MAX, WIDTH, E> {
            const SCHEMA: &'static Schema = &Schema::$kind(Length::Terminated(S::AFTER_BYTES));
        }
    )*};
}
strings! { String:
    &'a str => |text| text.as_bytes();
    Cow<'a, str> => |text| text.as_bytes();
    String => |text| text.as_bytes();
    Box<str> => |text| text.as_bytes();
    Rc<str> => |text| text.as_bytes();
    #[cfg(target_has_atomic = "ptr")] Arc<str> => |text| text.as_bytes();
    Str => |text| text.wire_bytes();
}
strings! { Bytes:
    &'a [u8] => |bytes| bytes;
    Cow<'a, [u8]> => |bytes| bytes;
    Bytes => |bytes| bytes;
    Blob => |blob| blob;
}

macro_rules! lists {
    ($($ty:ty),*) => {$(
        impl<S: Spelling, const MAX: usize, const WIDTH: usize, E: EncodeAs<T, A> + DescribeAs<T>, T, A: Args>
            EncodeAs<$ty, A> for Terminated<S, MAX, WIDTH, E>
        {
            encode!($ty, A, |items, args, writer, found| Self::write_list::<T, A, O>(items.slices(), args, writer, found));
        }

        impl<'de, S: Spelling, const MAX: usize, const WIDTH: usize, E: DecodeAs<'de, T, A> + DescribeAs<T>, T, A: Args>
            DecodeAs<'de, $ty, A> for Terminated<S, MAX, WIDTH, E>
        {
            const MIN_SIZE: usize = 1;

            sizes!(E::__BITS.times(0, MAX).then(Sizes::bytes(AfterItems::<S, E, T, Little>::SENTINEL.bytes().len())));
            decode!($ty, A, |args, reader| {
                FromItems::from_items(Self::read_list::<T, A, O>(args, reader)?, reader)
            });
            placeholder!($ty, Some(Default::default()));
        }

        describe!([S: Spelling, const MAX: usize, const WIDTH: usize, E: DescribeAs<T>, T] Terminated<S, MAX, WIDTH, E>,
            $ty, Self::list_schema::<T, O>());
    )*};
}
lists!(Vec<T>, List<T>, VecDeque<T>, Box<[T]>);
