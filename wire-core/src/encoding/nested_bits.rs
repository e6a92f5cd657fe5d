//! Derived types inside a run of bit fields. They are handed the run along with their tag, and go on in its byte.

#![allow(missing_docs, reason = "only the derive's output names these")]

use core::cell::Cell;

use super::args::{Context, Lending};
use super::bits::{BitField, Bits, LOW_FIRST, Partial, Run};
use super::describe::schema;
use super::macros::{decode, describe, encode, fill, placeholder, sizes};
use super::oneof::{DecodeNumbered, DescribeEnum, EncodeNumbered, Tag, under};
use super::sizes::Sizes;
use super::{DecodeAs, EncodeAs, Order, Plain};
use crate::schema::{Number, Schema, TagForm};
use crate::{Describe, Reader, Result, Writer};

/// A type that can lie in a run: flags, an enum that is only a tag or that goes on in bit fields, or one with `bits`.
pub trait InRun {
    /// How many bits past whole bytes it takes after its tag, if that is always the same.
    const SPARE_BITS: Option<u32> = Some(0);
    /// Whether its own bit fields start at the low bit, if it has any.
    const IS_LSB_FIRST: Option<bool> = None;
}

/// A struct with `bits`.
pub trait BitStruct {}

/// Where the fields of a `T` go on in a run of the given order.
const fn check_order<T: InRun, const ORDER: u8>() {
    assert!(
        !matches!(T::IS_LSB_FIRST, Some(own) if own != (ORDER == LOW_FIRST)),
        "a type inside a run of bit fields must agree with the type around it on `lsb_first`"
    );
}

/// A tag that takes no bits, before fields that go on in the run.
#[derive(Clone, Copy)]
struct Continued<'a, T>(&'a Cell<Partial>, T);

impl<T: Tag> Tag for Continued<'_, T> {
    #[inline]
    fn take<'de, O: Order>(self, input: &'de [u8], reader: &mut Reader<'de>) -> Option<(i128, &'de [u8])> {
        self.1.take::<O>(input, reader)
    }

    #[inline]
    fn read<O: Order>(self, reader: &mut Reader<'_>) -> Result<i128> {
        self.1.read::<O>(reader)
    }

    #[inline]
    fn write<O: Order>(self, tag: i128, writer: &mut Writer<'_>) -> Result<()> {
        self.1.write::<O>(tag, writer)
    }

    #[inline]
    fn run(&self) -> Option<&Cell<Partial>> {
        Some(self.0)
    }
}

/// `bits` with no width: a struct with `bits`.
#[derive(Debug)]
pub enum StructInRun<const ORDER: u8> {}

/// `bits, oneof(from = ..)`: an enum whose tag is its first argument.
#[derive(Debug)]
pub enum GivenInRun<const ORDER: u8> {}

/// Implements the encoder and the decoders. `$given` is a pattern for the arguments, which binds `$context`.
macro_rules! in_run {
    ([$($generics:tt)*] $encoding:ty, [$($bound:tt)*], $args:ty, $bits:expr, |$given:pat_param, $context:ident| $tag:expr) => {
        impl<'r, $($generics)* const ORDER: u8, T: InRun $($bound)* + EncodeNumbered<A::Value>, A: Context>
            EncodeAs<T, Run<'r, $args>> for $encoding
        {
            encode!(always: T, Run<'r, $args>, |value, $given, writer, found| {
                const { check_order::<T, ORDER>() };
                value.encode_numbered::<O>($tag, $context.value(), writer, found)
            });
        }

        impl<'de, 'r, $($generics)* const ORDER: u8, T: InRun $($bound)* + DecodeNumbered<'de, A::Value>, A: Context>
            DecodeAs<'de, T, Run<'r, $args>> for $encoding
        {
            sizes!(Sizes::bits($bits).then(T::PAYLOAD));
            decode!(leaf: T, Run<'r, $args>, |$given, reader| {
                const { check_order::<T, ORDER>() };
                T::decode_numbered::<O>($tag, $context.value(), reader)
            });
            placeholder!(T, T::numbered_placeholder());
            fill!(always: T, Run<'r, $args>, |slot, $given, input, reader| {
                slot.fill_numbered::<O>($tag, $context.value(), input, reader)
            });
        }
    };
}
in_run!([const N: u32,] Bits<N, ORDER>, [+ HasTag], A, N,
    |Lending(run, context), context| BitField::<N, ORDER> { shared: run, signed: false });
in_run!([] StructInRun<ORDER>, [+ BitStruct], A, 0, |Lending(run, context), context| Continued(run, 0));
in_run!([] GivenInRun<ORDER>, [+ HasTag], (i128, A), 0, |Lending(run, (tag, context)), context| Continued(run, tag));

/// An enum or flags, as against a [`BitStruct`].
pub trait HasTag {}

/// The schema of `T` under a tag of some bits.
const fn tagged<T: InRun + Describe, O: Order>(tag: Number) -> Schema {
    match *schema::<Plain, T, O>() {
        Schema::Enum(_, ty) | Schema::EitherOrder(_, &Schema::Enum(_, ty)) => {
            Schema::Enum(TagForm::Int(tag), ty)
        }
        Schema::Flags(_, ty) => Schema::Flags(tag, ty),
        outline => Schema::Int(Number { is_open: T::IS_LSB_FIRST.is_some() && outline.is_open(), ..tag }),
    }
}

describe!([const N: u32, const ORDER: u8, T: InRun + HasTag + Describe] Bits<N, ORDER>, T,
    &tagged::<T, O>(Self::form(false)));
describe!([const ORDER: u8, T: BitStruct + Describe] StructInRun<ORDER>, T, &Schema::InRun(schema::<Plain, T, O>()));
describe!([const ORDER: u8, T: DescribeEnum] GivenInRun<ORDER>, T, &Schema::InRun(&under::<T, (), O>(TagForm::Given)));
