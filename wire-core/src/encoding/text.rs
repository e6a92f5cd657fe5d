//! Strings and bytes.

use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::string::String;

use bytes::Bytes;

use super::macros::{decode, in_place_as, plain};
use super::{Args, Auto, DecodeAs, DescribeAs, EncodeAs, Length, Seq};
use crate::read::in_place::{self, fill, placeholder};
use crate::schema::Schema;
use crate::types::inline::Inline;
use crate::write::End;
use crate::{Blob, Decode, Error, ErrorKind, Reader, Result, Str, Writer};

#[inline]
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

#[inline]
fn read_owned<'de, T: From<&'de str>>(reader: &mut Reader<'de>, len: usize) -> Result<T> {
    let text = read_str(reader, len)?;
    reader.charge(len)?;
    Ok(text.into())
}

macro_rules! writes {
    ($kind:ident: $($ty:ty => |$value:ident, $args:ident, $writer:ident| $write:expr;)*) => {$(
        impl<L: Length> EncodeAs<$ty> for Seq<L> {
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

        impl<L: Length> DescribeAs<$ty> for Seq<L> {
            const SCHEMA: &'static Schema = &Schema::$kind(L::SCHEMA);
        }
    )*};
}
writes! { String:
    str => |text, args, writer| write::<L>(text.as_bytes(), args, writer);
    &str => |text, args, writer| write::<L>(text.as_bytes(), args, writer);
    String => |text, args, writer| write::<L>(text.as_bytes(), args, writer);
    Box<str> => |text, args, writer| write::<L>(text.as_bytes(), args, writer);
    Cow<'_, str> => |text, args, writer| write::<L>(text.as_bytes(), args, writer);
    Str => |text, args, writer| match text.as_inline() {
        Some(inline) => write_inline::<L>(inline, args, writer),
        None => write_long::<L>(text.wire_bytes(), args, writer),
    };
}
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
        impl<'de: 'a, 'a, L: Length> DecodeAs<'de, $ty> for Seq<L> {
            const MIN_SIZE: usize = L::MIN_BYTES;

            decode!($ty, |args, $reader| {
                let $len = L::read(args, $reader)?;
                $read
            });

            placeholder!($ty, |_| Some(Default::default()));
            fill!($ty, |$slot, args, input, $reader| {
                let ($len, $input) = L::take(args, input)?;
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
    &'a [u8] => |_reader, len| _reader.read_bytes(len), |slot, input| in_place::store(slot, input.split_at_checked(len));
}
reads! {
    &'a str => |reader, len| read_str(reader, len);
    Cow<'a, str> => |reader, len| read_str(reader, len).map(Cow::Borrowed);
    String => |reader, len| read_owned(reader, len);
    Box<str> => |reader, len| read_owned(reader, len);
    Cow<'a, [u8]> => |reader, len| reader.read_bytes(len).map(Cow::Borrowed);
    Bytes => |reader, len| reader.read_bytes(len).and_then(|bytes| reader.share(bytes));
}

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
        }
    )*};
}
unsized_pointers! {
    ['a] &'a str;
    ['a] &'a [u8];
    [] Box<str>;
    [T] Box<[T]>;
}
