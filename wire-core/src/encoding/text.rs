//! Strings and bytes.

use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::rc::Rc;
use alloc::string::String;
#[cfg(target_has_atomic = "ptr")]
use alloc::sync::Arc;

use bytes::Bytes;

use super::macros::{big_as, decode, in_place_as, plain};
use super::order::{BigOf, Unmarked};
use super::pointers::COUNTERS;
use super::{Args, Auto, DecodeAs, DescribeAs, EncodeAs, Length, Seq};
use crate::read::in_place::{self, fill, placeholder};
use crate::schema::Schema;
use crate::types::inline::{Inline, as_text};
use crate::write::End;
use crate::{Blob, Decode, Error, ErrorKind, Reader, Result, Str, Writer};

#[cfg_attr(debug_assertions, inline)]
#[cfg_attr(not(debug_assertions), inline(always))]
fn write<L: Length>(bytes: &[u8], args: Args, writer: &mut Writer<'_>) -> Result<()> {
    L::write(bytes.len(), args, writer)?;
    writer.write_bytes(bytes);
    Ok(())
}

#[inline]
fn write_long<L: Length>(bytes: &[u8], args: Args, writer: &mut Writer<'_>) -> Result<()> {
    L::write(bytes.len(), args, writer)?;
    writer.cursor.put_long_slice(bytes);
    Ok(())
}

#[inline]
fn write_inline<L: Length>(inline: &Inline, args: Args, writer: &mut Writer<'_>) -> Result<()> {
    writer.cursor.reserve(size_of::<Inline>() + 8);
    L::write(inline.as_bytes().len(), args, writer)?;
    inline.write(writer);
    Ok(())
}

#[inline]
fn read_str<'de>(reader: &mut Reader<'de>, len: usize) -> Result<&'de str> {
    #[cold]
    fn invalid(offset: usize) -> Error {
        Error::new(ErrorKind::InvalidUtf8, "the string isn't UTF-8").at(offset)
    }

    let bytes = reader.read_bytes(len)?;
    core::str::from_utf8(bytes).map_err(|error| invalid(reader.position() - len + error.valid_up_to()))
}

/// Splits a string off the input, for the in-place decoder.
#[inline]
fn take_str<'de, T: From<&'de str>>(input: &'de [u8], len: usize) -> Option<(T, &'de [u8])> {
    let (bytes, rest) = input.split_at_checked(len)?;
    Some((as_text(bytes)?.into(), rest))
}

#[inline]
fn read_owned<'de, T: From<&'de str>>(reader: &mut Reader<'de>, len: usize) -> Result<T> {
    let text = read_str(reader, len).map_err(|error| reader.unless_too_large(error, len))?;
    reader.charge(len)?;
    Ok(text.into())
}

macro_rules! writes {
    ($kind:ident: $($ty:ty => |$value:ident, $args:ident, $writer:ident| $write:expr;)*) => {$(
        impl<L: Length, E: Unmarked> EncodeAs<$ty> for Seq<L, E> {
            #[cfg_attr(debug_assertions, inline)]
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn encode($value: &$ty, $writer: &mut Writer<'_>) -> Result<()> {
                let $args = Args::NONE;
                $write
            }

            #[cfg_attr(debug_assertions, inline)]
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn __encode_part($value: &$ty, $args: Args, $writer: &mut Writer<'_>, end: &mut End) -> Result<()> {
                $write?;
                L::finish($writer, end);
                Ok(())
            }
        }

        impl<L: Length, E: Unmarked> DescribeAs<$ty> for Seq<L, E> {
            const SCHEMA: &'static Schema = &Schema::$kind(L::SCHEMA);
        }
    )*};
}
writes! { String:
    str => |text, args, writer| write::<L>(text.as_bytes(), args, writer);
    &str => |text, args, writer| write::<L>(text.as_bytes(), args, writer);
    String => |text, args, writer| write::<L>(text.as_bytes(), args, writer);
    Box<str> => |text, args, writer| write::<L>(text.as_bytes(), args, writer);
    Rc<str> => |text, args, writer| write::<L>(text.as_bytes(), args, writer);
    Cow<'_, str> => |text, args, writer| write::<L>(text.as_bytes(), args, writer);
    Str => |text, args, writer| match text.as_inline() {
        Some(inline) => write_inline::<L>(inline, args, writer),
        None => write_long::<L>(text.wire_bytes(), args, writer),
    };
}
#[cfg(target_has_atomic = "ptr")]
writes! { String: Arc<str> => |text, args, writer| write::<L>(text.as_bytes(), args, writer); }
writes! { Bytes:
    Bytes => |bytes, args, writer| write::<L>(bytes, args, writer);
    Cow<'_, [u8]> => |bytes, args, writer| write::<L>(bytes, args, writer);
    Blob => |blob, args, writer| match blob.as_inline() {
        Some(inline) => write_inline::<L>(inline, args, writer),
        None => write_long::<L>(blob, args, writer),
    };
}

macro_rules! reads {
    ($($ty:ty => |$reader:ident, $len:ident| $read:expr, |$slot:ident, $input:ident| $fill:expr;)*) => {$(
        impl<'de: 'a, 'a, L: Length, E: Unmarked> DecodeAs<'de, $ty> for Seq<L, E> {
            const MIN_SIZE: usize = L::MIN_BYTES;
            const __MAX_SIZE: usize = if L::IS_REST { L::MAX } else { usize::MAX };

            decode!($ty, |args, $reader| {
                let $len = L::read(args, $reader)?;
                $read
            });

            placeholder!($ty, |_| Some(Default::default()));
            fill!($ty, |$slot, args, input, $reader| {
                let ($len, $input) = L::take(args, input, $reader)?;
                $fill
            });
        }
    )*};
    ($($ty:ty => |$reader:ident, $len:ident| $read:expr;)*) => {
        reads!($($ty => |$reader, $len| $read, |slot, input| in_place::exactly(slot, input, $reader, |$reader| $read);)*);
    };
}
reads! {
    Str => |reader, len| Str::read(reader, len), |slot, input| slot.fill(len, input, reader);
    Blob => |reader, len| reader.read_blob(len), |slot, input| slot.fill(len, input, reader);
    &'a [u8] => |reader, len| reader.read_bytes(len),
        |slot, input| in_place::store(slot, input.split_at_checked(len));
    &'a str => |reader, len| read_str(reader, len), |slot, input| in_place::store(slot, take_str(input, len));
    String => |reader, len| read_owned(reader, len),
        |slot, input| reader.try_charge(len).and_then(|()| in_place::store(slot, take_str(input, len)));
}
reads! {
    Cow<'a, str> => |reader, len| read_str(reader, len).map(Cow::Borrowed);
    Box<str> => |reader, len| read_owned(reader, len);
    Rc<str> => |reader, len| reader.charge(COUNTERS).and_then(|()| read_owned(reader, len));
    Cow<'a, [u8]> => |reader, len| reader.read_bytes(len).map(Cow::Borrowed);
    Bytes => |reader, len| reader.read_bytes(len).and_then(|bytes| reader.share(bytes));
}
#[cfg(target_has_atomic = "ptr")]
reads! { Arc<str> => |reader, len| reader.charge(COUNTERS).and_then(|()| read_owned(reader, len)); }

plain!(@write [] str as Seq);
plain!([] String as Seq);
plain!([] Str as Seq);
plain!([] Bytes as Seq);
plain!([] Blob as Seq);
plain!(['a,] Cow<'a, str> as Seq);
plain!(['a,] Cow<'a, [u8]> as Seq);

/// Pointers to unsized values, which get `Encode` and `Describe` from what they point to.
macro_rules! unsized_pointers {
    ($([$($generics:tt)*] $ty:ty;)*) => {$(
        impl<'de, $($generics)*> Decode<'de> for $ty
        where
            Seq<Auto>: DecodeAs<'de, Self>,
        {
            const MIN_SIZE: usize = 1;

            #[inline]
            fn decode(reader: &mut Reader<'de>) -> Result<Self> {
                <Seq as DecodeAs<'de, Self>>::decode(reader)
            }

            in_place_as!(Seq);
            big_as!(BigOf<Seq>);
        }
    )*};
}
unsized_pointers! {
    ['a] &'a str;
    ['a] &'a [u8];
    [] Box<str>;
    [] Rc<str>;
    [T] Box<[T]>;
}
#[cfg(target_has_atomic = "ptr")]
unsized_pointers! { [] Arc<str>; }
