//! An enum under a tag of a chosen form.

use core::marker::PhantomData;

use super::macros::{decode, encode};
use super::{DecodeAs, DescribeAs, EncodeAs, Int};
use crate::read::in_place::{Filled, fill, placeholder};
use crate::schema::{self, Schema, TagForm};
use crate::write::End;
use crate::{Decode, Reader, Result, Writer};

/// `oneof(tag = ..)`: a derived enum, with its tag as the [`Int`] `Tag`, or as a [`Name`].
#[derive(Debug)]
pub struct OneOf<Tag>(PhantomData<Tag>);

/// `tag = string`: the variant's name, as a string.
#[derive(Debug)]
pub enum Name {}

// The derive implements these for an enum whose variants have numbers, names or both.

#[doc(hidden)]
pub trait EncodeNumbered {
    fn encode_numbered<I: Int>(&self, writer: &mut Writer<'_>, end: &mut End) -> Result<()>;
}

#[doc(hidden)]
pub trait DecodeNumbered<'de>: Decode<'de> {
    fn fill_numbered<I: Int>(&mut self, _: &'de [u8], _: &mut Reader<'de>) -> Filled<'de> {
        None
    }

    fn decode_numbered<I: Int>(reader: &mut Reader<'de>) -> Result<Self>;
}

#[doc(hidden)]
pub trait EncodeNamed {
    fn encode_named(&self, writer: &mut Writer<'_>, end: &mut End) -> Result<()>;
}

#[doc(hidden)]
pub trait DecodeNamed<'de>: Decode<'de> {
    fn fill_named(&mut self, _: &'de [u8], _: &mut Reader<'de>) -> Filled<'de> {
        None
    }

    fn decode_named(reader: &mut Reader<'de>) -> Result<Self>;
}

#[doc(hidden)]
pub trait DescribeEnum {
    const ENUM: &'static schema::Enum;
}

impl<I: Int, T: EncodeNumbered> EncodeAs<T> for OneOf<I> {
    encode!(always: T, |value, _, writer, end| value.encode_numbered::<I>(writer, end));
}

impl<'de, I: Int, T: DecodeNumbered<'de>> DecodeAs<'de, T> for OneOf<I> {
    const MIN_SIZE: usize = I::MIN_BYTES;

    decode!(T, |_, reader| T::decode_numbered::<I>(reader));
    placeholder!(T, |asker| T::__placeholder(asker));
    fill!(T, |slot, _, input, reader| slot.fill_numbered::<I>(input, reader));
}

impl<I: Int, T: DescribeEnum> DescribeAs<T> for OneOf<I> {
    const SCHEMA: &'static Schema = &Schema::Enum(TagForm::Int(I::NUMBER), T::ENUM);
}

impl<T: EncodeNamed> EncodeAs<T> for OneOf<Name> {
    encode!(T, |value, _, writer, end| value.encode_named(writer, end));
}

impl<'de, T: DecodeNamed<'de>> DecodeAs<'de, T> for OneOf<Name> {
    const MIN_SIZE: usize = 1;

    decode!(T, |_, reader| T::decode_named(reader));
    placeholder!(T, |asker| T::__placeholder(asker));
    fill!(T, |slot, _, input, reader| slot.fill_named(input, reader));
}

impl<T: DescribeEnum> DescribeAs<T> for OneOf<Name> {
    const SCHEMA: &'static Schema = &Schema::Enum(TagForm::Name, T::ENUM);
}
