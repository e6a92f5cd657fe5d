//! Schemas that depend on the byte order, and what the compiler can learn from them.
//!
//! A constant in a trait cannot be generic. So a `__schema` method takes the order instead. It is never called: its
//! return type has the constant, and [`schema`] gets at that.
//!
//! A real schema reaches the fields of a derived type through function pointers, which the compiler cannot follow. In
//! a *survey*, each derived type gives an *outline* in its place: the number that the type starts with, marked as open
//! if any number in the type takes its order from outside. A survey enters only so many types, since one may contain
//! itself.

#![allow(missing_docs, reason = "only the derive's output names these")]

use core::marker::PhantomData;

use super::DescribeAs;
use super::order::Order;
use super::traits::Describe;
use crate::schema::{Length, Number, NumberForm, Offset, Schema, TagForm, Target};

/// The return type of a `__schema` method.
pub trait Described {
    const SCHEMA: &'static Schema;
}

/// The schema of what a `__schema` method describes.
pub(crate) const fn schema_of<D: Described>(_: fn() -> D) -> &'static Schema {
    D::SCHEMA
}

/// The wire form that the encoding `E` gives a `T`, in the order `O`.
#[must_use]
pub const fn schema<E: DescribeAs<T> + ?Sized, T: ?Sized, O: Order>() -> &'static Schema {
    schema_of(E::__schema::<O>)
}

/// A hand-written type, which has one form in every order.
pub(super) struct OfType<T: ?Sized>(PhantomData<T>);

impl<T: ?Sized> OfType<T> {
    pub(super) const NEW: Self = Self(PhantomData);
}

impl<T: Describe + ?Sized> Described for OfType<T> {
    const SCHEMA: &'static Schema = T::SCHEMA;
}

/// An encoding that gives a `T` one form in every order.
pub(super) struct OfEncoding<E: ?Sized, T: ?Sized>(PhantomData<E>, PhantomData<T>);

impl<E: ?Sized, T: ?Sized> OfEncoding<E, T> {
    pub(super) const NEW: Self = Self(PhantomData, PhantomData);
}

impl<E: DescribeAs<T> + ?Sized, T: ?Sized> Described for OfEncoding<E, T> {
    const SCHEMA: &'static Schema = E::SCHEMA;
}

/// A derived type, or an encoding of a `T`, in the order `O`.
pub trait SchemaIn<O, T: ?Sized = ()> {
    const SCHEMA: &'static Schema;
    /// What it gives in a survey.
    const OUTLINE: &'static Schema = Self::SCHEMA;
}

/// What `__schema` returns where `S` has [`SchemaIn`].
#[derive(Debug)]
pub struct InOrder<S: ?Sized, O, T: ?Sized = ()>(PhantomData<S>, PhantomData<O>, PhantomData<T>);

impl<S: SchemaIn<O, T> + ?Sized, O: Order, T: ?Sized> InOrder<S, O, T> {
    pub const NEW: Self = Self(PhantomData, PhantomData, PhantomData);

    // The compiler evaluates every constant that a body names, so each of these two has a body of its own.

    const fn real() -> &'static Schema {
        S::SCHEMA
    }

    const fn outline() -> &'static Schema {
        S::OUTLINE
    }
}

impl<S: SchemaIn<O, T> + ?Sized, O: Order, T: ?Sized> Described for InOrder<S, O, T> {
    const SCHEMA: &'static Schema = match O::REACH {
        None => Self::real(),
        Some(0) => &Schema::Bool,
        Some(_) => Self::outline(),
    };
}

/// The order with which a survey starts. Only the numbers inside derived types come out as open.
#[derive(Debug)]
pub(crate) enum Survey {}

impl Order for Survey {
    const REACH: Option<u32> = Some(u32::MAX);

    type Inherited = Inside<12>;
    type Bare = Self;
}

/// The order inside the derived types of a survey.
#[derive(Debug)]
pub(crate) enum Inside<const REACH: u32> {}

macro_rules! reaches {
    ($($reach:literal)*) => {$(
        impl Order for Inside<$reach> {
            const FORM: Option<NumberForm> = None;
            const REACH: Option<u32> = Some($reach);

            type Inherited = Inside<{ u32::saturating_sub($reach, 1) }>;
            type Bare = Self;
        }
    )*};
}
reaches!(0 1 2 3 4 5 6 7 8 9 10 11 12);

/// The outline of a derived type, from those of its parts in wire order. A type that `is_declared` has an order of its
/// own.
#[must_use]
pub const fn outline(parts: &[&'static Schema], is_declared: bool) -> Schema {
    let first = match parts.first() {
        Some(first) => first.first_number(),
        None => Number::BYTE,
    };
    Schema::Int(Number { is_open: !is_declared && any_is_open(parts), ..first })
}

const fn any_is_open(mut schemas: &[&'static Schema]) -> bool {
    while let [first, rest @ ..] = schemas {
        if first.is_open() {
            return true;
        }
        schemas = rest;
    }
    false
}

impl Schema {
    /// Whether a survey found a number here that takes its order from outside the derived type that it lies in.
    pub(crate) const fn is_open(&self) -> bool {
        match *self {
            Self::Int(number) | Self::Float(number) | Self::BoolAs(number) => number.is_open,
            Self::String(length) | Self::Bytes(length) => length.is_open(),
            Self::List(length, item) => length.is_open() || item.is_open(),
            Self::Sized(number, value) => number.is_open || value.is_open(),
            Self::Tuple(items) => any_is_open(items),
            Self::Optional(value) | Self::Nullable(_, value) | Self::GivenSize(value) => value.is_open(),
            Self::Repeated(_, value) | Self::Padded(_, value) | Self::Aligned(_, value) => value.is_open(),
            Self::Target(Target { offset: Offset::Pointer { form, .. }, .. }, value) => {
                form.is_open || value.is_open()
            }
            Self::Target(_, value) | Self::Lazy(value) | Self::Text(_, value) | Self::InRun(value) => {
                value.is_open()
            }
            Self::Flags(number, _) | Self::Enum(TagForm::Int(number), _) => number.is_open,
            Self::Bool
            | Self::Struct(_)
            | Self::Enum(..)
            | Self::Custom(_)
            | Self::EitherOrder(..)
            | Self::Gap(_) => false,
        }
    }

    /// The number that a surveyed form starts with, at any depth. A byte stands for anything else.
    pub(crate) const fn first_number(&self) -> Number {
        match *self {
            Self::Float(number) | Self::Enum(TagForm::Int(number), _) => number,
            Self::Tuple([first, ..]) => first.first_number(),
            Self::List(Length::Fixed(_) | Length::Given | Length::Rest | Length::Until, item) => {
                item.first_number()
            }
            Self::Repeated(_, value) | Self::Padded(_, value) | Self::Aligned(_, value) => {
                value.first_number()
            }
            Self::GivenSize(value) | Self::EitherOrder(_, value) => value.first_number(),
            _ => match self.leading_number() {
                Some((number, _)) => number,
                None => Number::BYTE,
            },
        }
    }
}

impl Length {
    const fn is_open(self) -> bool {
        matches!(self, Self::Prefix(number) | Self::FixedPrefix(number, _) if number.is_open)
    }
}
