//! An enum under a tag of a chosen form.

use core::marker::PhantomData;

use super::macros::{decode, encode};
use super::{Args, DecodeAs, DescribeAs, EncodeAs, Int, Plain};
use crate::read::in_place::{Asker, Filled, fill, placeholder};
use crate::read::trace::Note;
use crate::schema::{self, Schema, TagForm};
use crate::write::End;
use crate::{Error, ErrorKind, Reader, Result, Writer};

/// `oneof(tag = ..)`: a derived enum, with its tag as the [`Int`] `Tag`, or as a [`Name`]. The derive sets the second
/// parameter, for an enum that takes a context.
#[derive(Debug)]
pub struct OneOf<Tag, Own = Plain>(PhantomData<(Tag, Own)>);

/// `tag = string`: the variant's name, as a string.
#[derive(Debug)]
pub enum Name {}

/// A form of a numbered tag.
#[doc(hidden)]
pub trait TagCodec {
    const FORM: TagForm;
    const MIN_BYTES: usize;

    fn take_tag<'de>(args: Args<'_>, input: &'de [u8], reader: &mut Reader<'de>)
    -> Option<(i128, &'de [u8])>;
    fn read_tag(args: Args<'_>, reader: &mut Reader<'_>) -> Result<i128>;
    fn write_tag(tag: i128, args: Args<'_>, writer: &mut Writer<'_>) -> Result<()>;
}

impl<I: Int> TagCodec for I {
    const FORM: TagForm = TagForm::Int(I::NUMBER);
    const MIN_BYTES: usize = <I as super::int::IntCodec>::MIN_BYTES;

    #[inline]
    fn take_tag<'de>(_: Args<'_>, input: &'de [u8], reader: &mut Reader<'de>) -> Option<(i128, &'de [u8])> {
        I::take_int(input, reader)
    }

    #[inline]
    fn read_tag(_: Args<'_>, reader: &mut Reader<'_>) -> Result<i128> {
        I::read_int(reader)
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write_tag(tag: i128, _: Args<'_>, writer: &mut Writer<'_>) -> Result<()> {
        I::write_int(tag, writer)
    }
}

/// `oneof(from = EXPR)`: no bytes; the tag comes in the field's [`Args`].
#[derive(Debug)]
pub enum GivenTag {}

impl TagCodec for GivenTag {
    const FORM: TagForm = TagForm::Given;
    const MIN_BYTES: usize = 0;

    #[inline]
    fn take_tag<'de>(args: Args<'_>, input: &'de [u8], _: &mut Reader<'de>) -> Option<(i128, &'de [u8])> {
        Some((args.values().tag?, input))
    }

    #[inline]
    fn read_tag(args: Args<'_>, reader: &mut Reader<'_>) -> Result<i128> {
        let missing = || Error::new(ErrorKind::Invalid, "only a field with `oneof(from = ..)` has this tag");
        args.values().tag.ok_or_else(missing).inspect(|&tag| reader.note(Note::Tag(tag)))
    }

    /// With no tag given, the value is being compared with another, so its tag goes into the bytes.
    #[inline]
    fn write_tag(tag: i128, args: Args<'_>, writer: &mut Writer<'_>) -> Result<()> {
        #[cold]
        fn differs(tag: i128, given: i128) -> Error {
            Error::new(
                ErrorKind::Invalid,
                format_args!("the variant's tag is {tag}, but its `from` says {given}"),
            )
        }

        match args.values().tag {
            Some(given) if given == tag => Ok(()),
            Some(given) => Err(differs(tag, given)),
            None => writer.write(&tag),
        }
    }
}

// The derive implements these for an enum whose variants have numbers, names or both, and the numbered ones for
// flags too. `Own` is the encoding of the type by itself: `Plain`, or `Passed` if it takes a context.

#[doc(hidden)]
pub trait EncodeNumbered<Own = Plain> {
    fn encode_numbered<I: TagCodec>(
        &self,
        args: Args<'_>,
        writer: &mut Writer<'_>,
        end: &mut End,
    ) -> Result<()>;
}

#[doc(hidden)]
pub trait DecodeNumbered<'de, Own = Plain>: Sized {
    fn numbered_placeholder(_: Asker) -> Option<Self> {
        None
    }

    fn fill_numbered<I: TagCodec>(&mut self, _: Args<'_>, _: &'de [u8], _: &mut Reader<'de>) -> Filled<'de> {
        None
    }

    fn decode_numbered<I: TagCodec>(args: Args<'_>, reader: &mut Reader<'de>) -> Result<Self>;
}

#[doc(hidden)]
pub trait EncodeNamed<Own = Plain> {
    fn encode_named(&self, args: Args<'_>, writer: &mut Writer<'_>, end: &mut End) -> Result<()>;
}

#[doc(hidden)]
pub trait DecodeNamed<'de, Own = Plain>: Sized {
    fn named_placeholder(_: Asker) -> Option<Self> {
        None
    }

    fn fill_named(&mut self, _: Args<'_>, _: &'de [u8], _: &mut Reader<'de>) -> Filled<'de> {
        None
    }

    fn decode_named(args: Args<'_>, reader: &mut Reader<'de>) -> Result<Self>;
}

#[doc(hidden)]
pub trait DescribeEnum {
    const ENUM: &'static schema::Enum;
}

/// A type that is nothing but a number: flags, or an enum with no bytes after its tag.
#[doc(hidden)]
pub trait Bare {}

impl<I: TagCodec, Own, T: EncodeNumbered<Own>> EncodeAs<T> for OneOf<I, Own> {
    encode!(always: T, |value, args, writer, end| value.encode_numbered::<I>(args, writer, end));
}

impl<'de, I: TagCodec, Own, T: DecodeNumbered<'de, Own>> DecodeAs<'de, T> for OneOf<I, Own> {
    const MIN_SIZE: usize = I::MIN_BYTES;

    decode!(T, |args, reader| T::decode_numbered::<I>(args, reader));
    placeholder!(T, |asker| T::numbered_placeholder(asker));
    fill!(T, |slot, args, input, reader| slot.fill_numbered::<I>(args, input, reader));
}

impl<I: TagCodec, Own, T: DescribeEnum> DescribeAs<T> for OneOf<I, Own> {
    const SCHEMA: &'static Schema = &Schema::Enum(I::FORM, T::ENUM);
}

impl<Own, T: EncodeNamed<Own>> EncodeAs<T> for OneOf<Name, Own> {
    encode!(T, |value, args, writer, end| value.encode_named(args, writer, end));
}

impl<'de, Own, T: DecodeNamed<'de, Own>> DecodeAs<'de, T> for OneOf<Name, Own> {
    const MIN_SIZE: usize = 1;

    decode!(T, |args, reader| T::decode_named(args, reader));
    placeholder!(T, |asker| T::named_placeholder(asker));
    fill!(T, |slot, args, input, reader| slot.fill_named(args, input, reader));
}

impl<Own, T: DescribeEnum> DescribeAs<T> for OneOf<Name, Own> {
    const SCHEMA: &'static Schema = &Schema::Enum(TagForm::Name, T::ENUM);
}
