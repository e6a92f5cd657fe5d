//! An enum under a tag of a chosen form.

#![allow(missing_docs, reason = "only the derive's output names these")]

use core::cell::Cell;
use core::marker::PhantomData;

use super::args::Context;
use super::bits::Partial;
use super::describe::{Described, schema_of};
use super::in_place::Filled;
use super::int::IntCodec;
use super::macros::{decode, describe, encode, fill, placeholder, sizes};
use super::order::in_order;
use super::sizes::Sizes;
use super::varint::Excess;
use super::{DecodeAs, EncodeAs, Int, Order};
use crate::read::trace::Note;
use crate::schema::{Number, Schema, TagForm};
use crate::write::Findings;
use crate::{Error, ErrorKind, Reader, Result, Writer};

/// `oneof(..)`: a derived enum, whose tag is an [`Int`], a [`Name`] or a [`GivenTag`].
#[derive(Debug)]
pub struct OneOf<Form>(PhantomData<Form>);

/// `tag = string`: the variant's name, as a string.
#[derive(Debug)]
pub enum Name {}

/// `from = EXPR`: no bytes; the tag is the first argument.
#[derive(Debug)]
pub enum GivenTag {}

/// Where a numbered tag is read from and written to.
pub trait Tag: Copy {
    fn take<'de, O: Order>(self, input: &'de [u8], reader: &mut Reader<'de>) -> Option<(i128, &'de [u8])>;
    fn read<O: Order>(self, reader: &mut Reader<'_>) -> Result<i128>;
    fn write<O: Order>(self, tag: i128, writer: &mut Writer<'_>) -> Result<()>;

    /// The run of bit fields that the tag lies in, and that the fields after it go on in.
    #[inline]
    fn run(&self) -> Option<&Cell<Partial>> {
        None
    }
}

/// A tag that is on the wire as an `I`.
impl<I: Int> Tag for PhantomData<I> {
    #[inline]
    fn take<'de, O: Order>(self, input: &'de [u8], reader: &mut Reader<'de>) -> Option<(i128, &'de [u8])> {
        I::take_int::<O>(input, reader)
    }

    #[inline]
    fn read<O: Order>(self, reader: &mut Reader<'_>) -> Result<i128> {
        I::read_int::<O>(Excess::MayTruncate, reader)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write<O: Order>(self, tag: i128, writer: &mut Writer<'_>) -> Result<()> {
        I::write_int::<O>(tag, writer)
    }
}

/// A tag that earlier fields have given.
impl Tag for i128 {
    #[inline]
    fn take<'de, O: Order>(self, input: &'de [u8], _: &mut Reader<'de>) -> Option<(i128, &'de [u8])> {
        Some((self, input))
    }

    #[inline]
    fn read<O: Order>(self, reader: &mut Reader<'_>) -> Result<i128> {
        reader.note(Note::Tag(self));
        Ok(self)
    }

    #[inline]
    fn write<O: Order>(self, tag: i128, _: &mut Writer<'_>) -> Result<()> {
        #[cold]
        fn differs(tag: i128, given: i128) -> Error {
            Error::new(
                ErrorKind::Invalid,
                format_args!("the variant's tag is {tag}, but its `from` says {given}"),
            )
        }

        if tag == self { Ok(()) } else { Err(differs(tag, self)) }
    }
}

// The derive implements these for an enum whose variants have numbers, names or both, and the numbered ones for
// flags and structs with `bits` too. `C` is the type's context. The tag is in the order `O`, and the type decides that of what follows it.

pub trait EncodeNumbered<C = ()> {
    fn encode_numbered<O: Order>(
        &self,
        tag: impl Tag,
        context: C,
        writer: &mut Writer<'_>,
        found: Findings<'_>,
    ) -> Result<()>;
}

pub trait DecodeNumbered<'de, C = ()>: Sized {
    /// The sizes of what follows the tag.
    const PAYLOAD: Sizes = Sizes::NOTHING;

    fn numbered_placeholder() -> Option<Self> {
        None
    }

    fn fill_numbered<O: Order>(
        &mut self,
        _: impl Tag,
        _: C,
        _: &'de [u8],
        _: &mut Reader<'de>,
    ) -> Filled<'de> {
        None
    }

    fn decode_numbered<O: Order>(tag: impl Tag, context: C, reader: &mut Reader<'de>) -> Result<Self>;
}

pub trait EncodeNamed<C = ()> {
    fn encode_named<O: Order>(&self, context: C, writer: &mut Writer<'_>, found: Findings<'_>) -> Result<()>;
}

pub trait DecodeNamed<'de, C = ()>: Sized {
    fn named_placeholder() -> Option<Self> {
        None
    }

    fn fill_named<O: Order>(&mut self, _: C, _: &'de [u8], _: &mut Reader<'de>) -> Filled<'de> {
        None
    }

    fn decode_named<O: Order>(context: C, reader: &mut Reader<'de>) -> Result<Self>;
}

/// `K` is `InTurn` for an enum that has no tags, so that no field can give it one.
pub trait DescribeEnum<K = ()> {
    /// The enum under a tag of any form, or the outline of its variants.
    fn variants<O: Order>() -> impl Described;
}

/// The schema of the enum `T` under a tag of the given form.
pub(super) const fn under<T: DescribeEnum<K>, K, O: Order>(form: TagForm) -> Schema {
    match (*schema_of(T::variants::<O>), form) {
        (Schema::Enum(_, variants), _) => Schema::Enum(form, variants),
        (outline, TagForm::Int(tag)) => {
            Schema::Int(Number { is_open: tag.is_open || outline.is_open(), ..tag })
        }
        (outline, _) => Schema::Int(Number { is_open: outline.is_open(), ..Number::BYTE }),
    }
}

/// Implements the three traits for a numbered tag. `$given` is a pattern for its arguments, which binds `$context`.
macro_rules! numbered {
    ([$($generics:tt)*] $form:ty, $args:ty, |$given:pat_param, $context:ident| $tag:expr, $min:expr, $sizes:expr, $schema:expr) => {
        impl<$($generics)* T: EncodeNumbered<A::Value>, A: Context> EncodeAs<T, $args> for OneOf<$form> {
            encode!(always: T, $args, |value, $given, writer, found| {
                value.encode_numbered::<O>($tag, $context.value(), writer, found)
            });
        }

        impl<'de, $($generics)* T: DecodeNumbered<'de, A::Value>, A: Context> DecodeAs<'de, T, $args> for OneOf<$form> {
            const MIN_SIZE: usize = $min;

            sizes!($sizes.then(T::PAYLOAD).aligned(1));
            decode!(T, $args, |$given, reader| T::decode_numbered::<O>($tag, $context.value(), reader));
            placeholder!(T, T::numbered_placeholder());
            fill!(T, $args, |slot, $given, input, reader| slot.fill_numbered::<O>($tag, $context.value(), input, reader));
        }

        describe!([$($generics)* T: DescribeEnum] OneOf<$form>, T, &under::<T, (), O>($schema));
    };
}
numbered!([I: Int,] I, A, |context, context| PhantomData::<I>,
    <I as IntCodec>::MIN_BYTES, Sizes::number(I::NUMBER, usize::MAX), TagForm::Int(in_order::<O>(I::NUMBER)));
numbered!([] GivenTag, (i128, A), |(tag, context), context| tag, 0, Sizes::NOTHING, TagForm::Given);

impl<T: EncodeNamed<A::Value>, A: Context> EncodeAs<T, A> for OneOf<Name> {
    encode!(T, A, |value, context, writer, found| value.encode_named::<O>(context.value(), writer, found));
}

impl<'de, T: DecodeNamed<'de, A::Value>, A: Context> DecodeAs<'de, T, A> for OneOf<Name> {
    const MIN_SIZE: usize = 1;

    decode!(T, A, |context, reader| T::decode_named::<O>(context.value(), reader));
    placeholder!(T, T::named_placeholder());
    fill!(T, A, |slot, context, input, reader| slot.fill_named::<O>(context.value(), input, reader));
}

describe!([T: DescribeEnum] OneOf<Name>, T, &under::<T, (), O>(TagForm::Name));
