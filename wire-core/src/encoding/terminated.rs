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

use super::args::Values;
use super::items::{Ending, decode_growing};
use super::length::{Given, over_max};
use super::macros::{decode, encode};
use super::order::Unmarked;
use super::{Args, DecodeAs, DescribeAs, EncodeAs, Plain, Seq};
use crate::read::in_place::{self, fill, placeholder};
use crate::read::resume::{Item, Left};
use crate::schema::{Length, Number, NumberForm, Schema, Sentinel};
use crate::write::End;
use crate::{Blob, Error, ErrorKind, List, Reader, Result, Str, Writer};

/// `terminator = ..`: at most `MAX` bytes or items in the encoding `E`, and then `END`.
///
/// `END` is a string of `LEN` bytes, high byte first. If `LEN` is 0 it is a number, in the form of the one that each
/// item starts with, or else in one byte.
#[derive(Debug)]
pub struct Terminated<const END: i128, const LEN: u32, const MAX: usize, E>(PhantomData<E>);

#[allow(clippy::panic, reason = "it runs in the compiler")]
const fn sentinel(end: i128, len: u32, item: Option<(Number, bool)>) -> Sentinel {
    let form = match (len, item) {
        (0, Some((form, _))) => form,
        (0, None) => Number::new(8, false, NumberForm::LittleEndian),
        _ => Number::new(8 * len, false, NumberForm::Bytes),
    };
    match Sentinel::new(form, end) {
        Some(sentinel) => sentinel,
        None => {
            panic!("this `terminator` doesn't fit an item; for other bytes, write it as in `b\"\\r\\n\"`")
        }
    }
}

struct OfItems<const END: i128, const LEN: u32, E, T>(PhantomData<(E, T)>);

impl<const END: i128, const LEN: u32, E: DescribeAs<T>, T> OfItems<END, LEN, E, T> {
    const SENTINEL: Sentinel = sentinel(END, LEN, E::SCHEMA.leading_number());
}

impl<const END: i128, const LEN: u32, const MAX: usize, E> Terminated<END, LEN, MAX, E> {
    const OF_BYTES: Sentinel = sentinel(END, LEN, None);

    /// The length of the string at the start of `input`.
    #[inline]
    fn measure(input: &[u8]) -> Option<usize> {
        let reach = MAX.saturating_add(Self::OF_BYTES.bytes().len());
        Self::OF_BYTES.find(input.get(..reach).unwrap_or(input))
    }
}

#[cold]
fn unterminated(terminator: Sentinel, max: usize, reader: &mut Reader<'_>) -> Error {
    let (start, left, width) = (reader.position(), reader.rest().len(), terminator.bytes().len());
    if left >= max.saturating_add(width) {
        return over_max(max + 1, max).at(start);
    }
    let error = reader.ran_out(1, format_args!("the input ends before the terminator {terminator}"));
    let searched = (left + 1).saturating_sub(width);
    let (left, byte) = (Left::Until(terminator, (max - searched).saturating_add(1)), Item::of::<Plain, u8>());
    reader.resume_at(error, start + searched, left, byte, Args::NONE)
}

#[inline]
fn write_string(bytes: &[u8], terminator: &Sentinel, max: usize, writer: &mut Writer<'_>) -> Result<()> {
    if bytes.len() > max {
        return Err(over_max(bytes.len(), max));
    }
    if let Some(index) = terminator.find_early(bytes) {
        return Err(holds_terminator(terminator, index));
    }
    writer.write_bytes(bytes);
    writer.write_bytes(terminator.bytes());
    Ok(())
}

#[cold]
pub(crate) fn holds_terminator(terminator: &Sentinel, index: usize) -> Error {
    let message =
        format_args!("the value holds its terminator {terminator} at index {index}, and would end there");
    Error::new(ErrorKind::Invalid, message)
}

macro_rules! strings {
    ($kind:ident: $($(#[$cfg:meta])? $ty:ty => $bytes:expr;)*) => {$(
        $(#[$cfg])?
        impl<'a, const END: i128, const LEN: u32, const MAX: usize, E: Unmarked> EncodeAs<$ty>
            for Terminated<END, LEN, MAX, E>
        {
            #[inline]
            fn encode(value: &$ty, writer: &mut Writer<'_>) -> Result<()> {
                let bytes: for<'v> fn(&'v $ty) -> &'v [u8] = $bytes;
                write_string(bytes(value), &Self::OF_BYTES, MAX, writer)
            }
        }

        $(#[$cfg])?
        impl<'de: 'a, 'a, const END: i128, const LEN: u32, const MAX: usize, E: Unmarked> DecodeAs<'de, $ty>
            for Terminated<END, LEN, MAX, E>
        {
            const MIN_SIZE: usize = Self::OF_BYTES.bytes().len();

            decode!($ty, |_, reader| {
                let len = Self::measure(reader.rest()).ok_or_else(|| unterminated(Self::OF_BYTES, MAX, reader))?;
                let values = Values { count: Some(len), ..Values::NONE };
                let value = <Seq<Given>>::__decode_part(Args::new(&values), reader)?;
                reader.read_bytes(Self::OF_BYTES.bytes().len()).map(|_| value)
            });
            placeholder!($ty, |asker| <Seq<Given>>::__placeholder(asker));
            fill!($ty, |slot, _, input, reader| {
                let values = Values { count: Some(Self::measure(input)?), ..Values::NONE };
                <Seq<Given>>::__fill(slot, Args::new(&values), input, reader)?.get(Self::OF_BYTES.bytes().len()..)
            });
        }

        $(#[$cfg])?
        impl<'a, const END: i128, const LEN: u32, const MAX: usize, E: Unmarked> DescribeAs<$ty>
            for Terminated<END, LEN, MAX, E>
        {
            const SCHEMA: &'static Schema = &Schema::$kind(Length::Terminated(Self::OF_BYTES));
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

/// Checks that no item of a list would be read as its terminator.
///
/// An item may be shorter than the terminator, so each is judged once enough bytes follow its start.
pub(crate) struct ItemStarts {
    terminator: Sentinel,
    /// Those of the latest items, by their index modulo the length.
    starts: [usize; 16],
    count: usize,
}

impl ItemStarts {
    pub(crate) fn new(terminator: Sentinel) -> Self {
        Self { terminator, starts: [0; 16], count: 0 }
    }

    /// Takes an item that runs from `start` to the end of `written`.
    pub(crate) fn push(&mut self, start: usize, written: &[u8]) -> Result<()> {
        if start == written.len() {
            let message = "the item has no bytes, so a reader could not tell it from the end of the list";
            return Err(Error::new(ErrorKind::Invalid, message).at(start).within_item(self.count));
        }
        self.count.checked_sub(self.starts.len()).map_or(Ok(()), |oldest| self.judge(oldest, written))?;
        self.starts.get_mut(self.count % 16).into_iter().for_each(|slot| *slot = start);
        self.count += 1;
        Ok(())
    }

    /// Judges the last items, once the terminator is written.
    pub(crate) fn finish(&self, written: &[u8]) -> Result<()> {
        (self.count.saturating_sub(self.starts.len())..self.count)
            .try_for_each(|index| self.judge(index, written))
    }

    fn judge(&self, index: usize, written: &[u8]) -> Result<()> {
        let start = self.starts.get(index % 16).copied().unwrap_or(0);
        if written.get(start..).and_then(|item| self.terminator.width_in(item)).is_none() {
            return Ok(());
        }
        let terminator = self.terminator;
        let message =
            format_args!("the item starts with the terminator {terminator}, so the list would end there");
        Err(Error::new(ErrorKind::Invalid, message).at(start).within_item(index))
    }
}

fn write_list<'a, E: EncodeAs<T>, T: 'a>(
    items: impl ExactSizeIterator<Item = &'a T>,
    (terminator, max): (Sentinel, usize),
    args: Args<'_>,
    writer: &mut Writer<'_>,
    end: &mut End,
) -> Result<()> {
    if items.len() > max {
        return Err(over_max(items.len(), max));
    }
    let (mut starts, mut start) = (ItemStarts::new(terminator), writer.position());
    for (index, item) in items.enumerate() {
        E::__encode_part(item, args.for_items(), writer, end).map_err(|error| error.within_item(index))?;
        let written = writer.written()?;
        starts.push(core::mem::replace(&mut start, written.len()), written)?;
    }
    writer.write_bytes(terminator.bytes());
    starts.finish(writer.written()?)
}

macro_rules! lists {
    ($($ty:ty => $convert:expr;)*) => {$(
        impl<const END: i128, const LEN: u32, const MAX: usize, E: EncodeAs<T> + DescribeAs<T>, T> EncodeAs<$ty>
            for Terminated<END, LEN, MAX, E>
        {
            encode!($ty, |items, args, writer, end| {
                write_list::<E, T>(items.iter(), (OfItems::<END, LEN, E, T>::SENTINEL, MAX), args, writer, end)
            });
        }

        impl<'de, const END: i128, const LEN: u32, const MAX: usize, E: DecodeAs<'de, T> + DescribeAs<T>, T>
            DecodeAs<'de, $ty> for Terminated<END, LEN, MAX, E>
        {
            const MIN_SIZE: usize = OfItems::<END, LEN, E, T>::SENTINEL.bytes().len();

            decode!($ty, |args, reader| {
                let ending = Ending::Terminator(&OfItems::<END, LEN, E, T>::SENTINEL, MAX);
                let convert: fn(Vec<T>, &mut Reader<'de>) -> Result<$ty> = $convert;
                convert(decode_growing::<E, T>(ending, args.for_items(), reader)?, reader)
            });
            placeholder!($ty, |_| Some(Default::default()));
            fill!($ty, |slot, args, input, reader| {
                in_place::exactly(slot, input, reader, |reader| Self::__decode_part(args, reader))
            });
        }

        impl<const END: i128, const LEN: u32, const MAX: usize, E: DescribeAs<T>, T> DescribeAs<$ty>
            for Terminated<END, LEN, MAX, E>
        {
            const SCHEMA: &'static Schema =
                &Schema::List(Length::Terminated(OfItems::<END, LEN, E, T>::SENTINEL), E::SCHEMA);
        }
    )*};
}
lists! {
    Vec<T> => |items, _| Ok(items);
    List<T> => |items, _| Ok(items.into());
    VecDeque<T> => |items, _| Ok(items.into());
    Box<[T]> => super::lists::into_boxed;
}
