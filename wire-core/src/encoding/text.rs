//! Strings and bytes.

use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::string::String;

use bytes::Bytes;

use super::{Auto, DecodeAs, DescribeAs, EncodeAs, Length, Seq, plain};
use crate::fill::{self, in_place, in_place_as};
use crate::inline::Inline;
use crate::schema::Schema;
use crate::{Blob, Decode, Error, ErrorKind, Reader, Result, Str, Writer};

#[inline]
fn write<L: Length>(bytes: &[u8], writer: &mut Writer<'_>) -> Result<()> {
    L::write(bytes.len(), writer)?;
    writer.write_bytes(bytes);
    Ok(())
}

#[inline]
fn write_long<L: Length>(bytes: &[u8], writer: &mut Writer<'_>) -> Result<()> {
    L::write(bytes.len(), writer)?;
    writer.cursor.put_long_slice(bytes);
    Ok(())
}

#[inline]
fn write_inline<L: Length>(inline: &Inline, writer: &mut Writer<'_>) -> Result<()> {
    writer.cursor.reserve(size_of::<Inline>() + 8);
    L::write(inline.as_bytes().len(), writer)?;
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
    ($kind:ident: $($ty:ty => |$value:ident, $writer:ident| $write:expr;)*) => {$(
        impl<L: Length> EncodeAs<$ty> for Seq<L> {
            #[cfg_attr(debug_assertions, inline)]
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn encode($value: &$ty, $writer: &mut Writer<'_>) -> Result<()> {
                $write
            }
        }

        impl<L: Length> DescribeAs<$ty> for Seq<L> {
            const SCHEMA: &'static Schema = &Schema::$kind(L::SCHEMA);
        }
    )*};
}
writes! { String:
    str => |text, writer| write::<L>(text.as_bytes(), writer);
    &str => |text, writer| write::<L>(text.as_bytes(), writer);
    String => |text, writer| write::<L>(text.as_bytes(), writer);
    Box<str> => |text, writer| write::<L>(text.as_bytes(), writer);
    Cow<'_, str> => |text, writer| write::<L>(text.as_bytes(), writer);
    Str => |text, writer| match text.as_inline() {
        Some(inline) => write_inline::<L>(inline, writer),
        None => write_long::<L>(text.wire_bytes(), writer),
    };
}
writes! { Bytes:
    Bytes => |bytes, writer| write::<L>(bytes, writer);
    Cow<'_, [u8]> => |bytes, writer| write::<L>(bytes, writer);
    Blob => |blob, writer| match blob.as_inline() {
        Some(inline) => write_inline::<L>(inline, writer),
        None => write_long::<L>(blob, writer),
    };
}

macro_rules! reads {
    ($($ty:ty => |$reader:ident, $len:ident| $read:expr, |$slot:ident, $input:ident| $fill:expr;)*) => {$(
        impl<'de: 'a, 'a, L: Length> DecodeAs<'de, $ty> for Seq<L> {
            const MIN_SIZE: usize = L::MIN_BYTES;

            #[inline]
            fn decode($reader: &mut Reader<'de>) -> Result<$ty> {
                let $len = L::read($reader)?;
                $read
            }

            in_place!($ty = Some(Default::default()), |$slot, input, $reader| {
                let ($len, $input) = L::take(input)?;
                $fill
            });
        }
    )*};
    ($($ty:ty => |$reader:ident, $len:ident| $read:expr;)*) => {
        reads!($($ty => |$reader, $len| $read, |slot, input| fill::exactly(slot, input, $reader, |$reader| $read);)*);
    };
}
reads! {
    Str => |reader, len| Str::read(reader, len), |slot, input| slot.fill(len, input, reader);
    Blob => |reader, len| reader.read_blob(len), |slot, input| slot.fill(len, input, reader);
    &'a [u8] => |_reader, len| _reader.read_bytes(len), |slot, input| fill::store(slot, input.split_at_checked(len));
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
