//! Strings and bytes.

use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::rc::Rc;
use alloc::string::String;
#[cfg(target_has_atomic = "ptr")]
use alloc::sync::Arc;

use bytes::Bytes;

use super::length::{LengthCodec, LengthForm, length};
use super::macros::{decode, describe, encode, fill, placeholder, plain, sizes};
use super::order::Unmarked;
use super::pointers::COUNTERS;
use super::sizes::Sizes;
use super::{Args, DecodeAs, EncodeAs, Order, Seq, in_place};
use crate::schema::Schema;
use crate::types::inline::{Inline, as_text};
use crate::{Blob, Error, ErrorKind, Reader, Result, Str, Writer};

#[cfg_attr(not(debug_assertions), inline(always))]
fn write<L: LengthCodec<A>, A, O: Order>(bytes: &[u8], args: A, writer: &mut Writer<'_>) -> Result<()> {
    L::write::<O>(bytes.len(), args, writer)?;
    writer.write_bytes(bytes);
    Ok(())
}

#[inline]
fn write_long<L: LengthCodec<A>, A, O: Order>(bytes: &[u8], args: A, writer: &mut Writer<'_>) -> Result<()> {
    L::write::<O>(bytes.len(), args, writer)?;
    writer.cursor.put_long_slice(bytes);
    Ok(())
}

#[inline]
fn write_inline<L: LengthCodec<A>, A, O: Order>(
    inline: &Inline,
    args: A,
    writer: &mut Writer<'_>,
) -> Result<()> {
    writer.cursor.reserve(size_of::<Inline>() + 8);
    L::write::<O>(inline.as_bytes().len(), args, writer)?;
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
        impl<L: LengthCodec<A, Items = ()>, E: Unmarked, A: Args> EncodeAs<$ty, A> for Seq<L, E> {
            encode!(always: $ty, A, |$value, $args, $writer, found| {
                $write?;
                L::finish($writer, found);
                Ok(())
            });
        }

        describe!([L: LengthForm, E: Unmarked] Seq<L, E>, $ty, &Schema::$kind(length::<L, O>()));
    )*};
}
writes! { String:
    str => |text, args, writer| write::<L, A, O>(text.as_bytes(), args, writer);
    &str => |text, args, writer| write::<L, A, O>(text.as_bytes(), args, writer);
    String => |text, args, writer| write::<L, A, O>(text.as_bytes(), args, writer);
    Box<str> => |text, args, writer| write::<L, A, O>(text.as_bytes(), args, writer);
    Rc<str> => |text, args, writer| write::<L, A, O>(text.as_bytes(), args, writer);
    Cow<'_, str> => |text, args, writer| write::<L, A, O>(text.as_bytes(), args, writer);
    Str => |text, args, writer| match text.as_inline() {
        Some(inline) => write_inline::<L, A, O>(inline, args, writer),
        None => write_long::<L, A, O>(text.wire_bytes(), args, writer),
    };
}
#[cfg(target_has_atomic = "ptr")]
writes! { String: Arc<str> => |text, args, writer| write::<L, A, O>(text.as_bytes(), args, writer); }
writes! { Bytes:
    Bytes => |bytes, args, writer| write::<L, A, O>(bytes, args, writer);
    Cow<'_, [u8]> => |bytes, args, writer| write::<L, A, O>(bytes, args, writer);
    Blob => |blob, args, writer| match blob.as_inline() {
        Some(inline) => write_inline::<L, A, O>(inline, args, writer),
        None => write_long::<L, A, O>(blob, args, writer),
    };
}

macro_rules! reads {
    (
        $is_shared:literal:
        $($ty:ty => |$reader:ident, $len:ident| $read:expr, |$slot:ident, $input:ident| $fill:expr;)*
    ) => {$(
        impl<'de: 'a, 'a, L: LengthCodec<A, Items = ()>, E: Unmarked, A: Args> DecodeAs<'de, $ty, A> for Seq<L, E> {
            const MIN_SIZE: usize = L::MIN_BYTES;
            const __IS_ASSEMBLED: bool = $is_shared;
            const __MAX_SIZE: usize = if L::IS_REST { L::MAX } else { usize::MAX };

            sizes!(Sizes::bytes(1).counted(L::SCHEMA, L::MAX));
            decode!(leaf: $ty, A, |args, $reader| {
                let $len = L::read::<O>(args, $reader)?;
                $read
            });

            // Even an empty `Rc` or `Arc` owns a count.
            placeholder!($ty, (!$is_shared).then(Default::default));
            fill!($ty, A, |$slot, args, input, $reader| {
                let ($len, $input) = L::take::<O>(args, input, $reader)?;
                $fill
            });
        }
    )*};
    ($is_shared:literal: $($ty:ty => |$reader:ident, $len:ident| $read:expr;)*) => {
        reads!($is_shared: $($ty => |$reader, $len| $read,
            |slot, input| in_place::exactly(slot, input, $reader, |$reader| $read);)*);
    };
}
reads! { false:
    Str => |reader, len| Str::read(reader, len), |slot, input| slot.fill(len, input, reader);
    Blob => |reader, len| reader.read_blob(len), |slot, input| slot.fill(len, input, reader);
    &'a [u8] => |reader, len| reader.read_bytes(len),
        |slot, input| in_place::store(slot, input.split_at_checked(len));
    &'a str => |reader, len| read_str(reader, len), |slot, input| in_place::store(slot, take_str(input, len));
    String => |reader, len| read_owned(reader, len),
        |slot, input| reader.try_charge(len).and_then(|()| in_place::store(slot, take_str(input, len)));
}
reads! { false:
    Cow<'a, str> => |reader, len| read_str(reader, len).map(Cow::Borrowed);
    Box<str> => |reader, len| read_owned(reader, len);
    Cow<'a, [u8]> => |reader, len| reader.read_bytes(len).map(Cow::Borrowed);
    Bytes => |reader, len| reader.read_bytes(len).and_then(|bytes| reader.share(bytes));
}
reads! { true: Rc<str> => |reader, len| reader.charge(COUNTERS).and_then(|()| read_owned(reader, len)); }
#[cfg(target_has_atomic = "ptr")]
reads! { true: Arc<str> => |reader, len| reader.charge(COUNTERS).and_then(|()| read_owned(reader, len)); }

plain!(encode [] str as Seq);
plain!(describe [] str as Seq);
plain!([] String as Seq);
plain!([] Str as Seq);
plain!([] Bytes as Seq);
plain!([] Blob as Seq);
plain!(['a] Cow<'a, str> as Seq);
plain!(['a] Cow<'a, [u8]> as Seq);

// These point to unsized values, and get `Encode` and `Describe` from those.
plain!(decode ['a] &'a str as Seq);
plain!(decode ['a] &'a [u8] as Seq);
plain!(decode [] Box<str> as Seq);
plain!(decode [] Rc<str> as Seq);
#[cfg(target_has_atomic = "ptr")]
plain!(decode [] Arc<str> as Seq);
