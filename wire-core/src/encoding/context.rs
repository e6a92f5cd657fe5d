//! Types and encodings that need a value from whatever holds them.

use alloc::boxed::Box;
use core::marker::PhantomData;

use super::args::{Context, Lent};
use super::calls::{read_whole, write_whole};
use super::describe::Described;
use super::in_place::{self, Filled};
use super::macros::{decode, encode, fill, placeholder, sizes};
use super::pointers::boxed;
use super::sizes::Sizes;
use super::{DecodeAs, DescribeAs, EncodeAs, Order};
use crate::schema::Schema;
use crate::write::Findings;
use crate::{Describe, Reader, Result, Writer};

/// A type or an encoding that needs a value from whatever holds it, such as the width of a row.
///
/// `#[wire(context(..))]` implements this, [`EncodeWith`] and [`DecodeWith`], in place of `Encode` and `Decode`. A
/// field gives the value with `pass(..)`, and other code with [`from_slice_with`](crate::from_slice_with) and
/// [`to_vec_with`](crate::to_vec_with), or [`Reader::read_with`] and [`Writer::write_with`].
///
/// A context that borrows for a lifetime `'c` of its own has `&'c ()` as `L`, in all three traits. Otherwise leave `L`
/// out.
#[diagnostic::on_unimplemented(
    message = "`{Self}` takes no context",
    label = "`pass` has nothing to give it to",
    note = "declare one on the type, as in `#[wire(context(big: bool))]`; for a list's items, write `each(pass(..))`"
)]
pub trait HasContext<L = &'static ()> {
    /// The value, or a tuple of several.
    type Context: Copy;
}

// The hidden items of these two traits are those of `Encode` and `Decode`, which explain them.

/// A type that can be written, given its [context](HasContext).
pub trait EncodeWith<L = &'static ()>: HasContext<L> {
    /// Appends the value's bytes.
    ///
    /// # Errors
    ///
    /// If the value doesn't fit its wire form in this context.
    fn encode_with(&self, context: Self::Context, writer: &mut Writer<'_>) -> Result<()>;

    #[doc(hidden)]
    #[inline]
    fn __encode<O: Order>(
        &self,
        context: Self::Context,
        writer: &mut Writer<'_>,
        found: Findings<'_>,
    ) -> Result<()> {
        found.note_possible_change();
        self.encode_with(context, writer)
    }
}

/// A type that can be read, given its [context](HasContext).
pub trait DecodeWith<'de, L = &'static ()>: HasContext<L> + Sized {
    /// The fewest bytes that a value can take in any context; see [`Decode::MIN_SIZE`](crate::Decode::MIN_SIZE).
    const MIN_SIZE: usize = 0;

    #[doc(hidden)]
    const __IS_FIXED: bool = false;

    #[doc(hidden)]
    const __IS_ASSEMBLED: bool = false;

    #[doc(hidden)]
    const __BITS: Sizes = Sizes::of(Self::MIN_SIZE, Self::__IS_FIXED);

    /// Reads one value.
    ///
    /// # Errors
    ///
    /// If the input is malformed or exceeds a limit.
    fn decode_with(context: Self::Context, reader: &mut Reader<'de>) -> Result<Self>;

    /// Any value that is cheap to make and owns nothing; see [`Decode::placeholder`](crate::Decode::placeholder).
    #[inline]
    #[must_use]
    fn placeholder() -> Option<Self> {
        None
    }

    #[doc(hidden)]
    #[inline]
    fn __decode<O: Order>(
        context: impl Context<Value = Self::Context>,
        reader: &mut Reader<'de>,
    ) -> Result<Self> {
        Self::decode_with(context.value(), reader)
    }

    #[doc(hidden)]
    #[inline]
    fn __fill<O: Order>(
        &mut self,
        context: Self::Context,
        input: &'de [u8],
        reader: &mut Reader<'de>,
    ) -> Filled<'de> {
        in_place::exactly(self, input, reader, |reader| Self::__decode::<O>(Lent(context), reader))
    }
}

/// An encoding that can write a `T`, given its [context](HasContext). A field names it with `with = ..`, and gives it
/// the context with `pass(..)`.
#[diagnostic::on_unimplemented(message = "the encoding `{Self}` cannot write a `{T}` with a context")]
pub trait EncodeAsWith<T: ?Sized>: HasContext {
    /// Appends the value's bytes.
    ///
    /// # Errors
    ///
    /// If the value doesn't fit the encoding in this context.
    fn encode_with(value: &T, context: Self::Context, writer: &mut Writer<'_>) -> Result<()>;
}

/// An encoding that can read a `T`, given its [context](HasContext).
#[diagnostic::on_unimplemented(message = "the encoding `{Self}` cannot read a `{T}` with a context")]
pub trait DecodeAsWith<'de, T>: HasContext {
    /// Reads one value.
    ///
    /// # Errors
    ///
    /// If the input is malformed or exceeds a limit.
    fn decode_with(context: Self::Context, reader: &mut Reader<'de>) -> Result<T>;

    /// Any value that is cheap to make and owns nothing; see [`Decode::placeholder`](crate::Decode::placeholder).
    #[inline]
    #[must_use]
    fn placeholder() -> Option<T> {
        None
    }
}

impl<'de> Reader<'de> {
    /// Reads a value that needs a [context](HasContext).
    ///
    /// # Errors
    ///
    /// If the input is malformed or exceeds a limit.
    #[inline]
    pub fn read_with<'c, T: DecodeWith<'de, &'c ()>>(&mut self, context: T::Context) -> Result<T> {
        self.outermost(|reader| T::decode_with(context, reader))
    }
}

impl Writer<'_> {
    /// Writes a value that needs a [context](HasContext).
    ///
    /// # Errors
    ///
    /// If the value doesn't fit its wire form in this context.
    #[inline]
    pub fn write_with<'c, T: EncodeWith<&'c ()>>(&mut self, value: &T, context: T::Context) -> Result<()> {
        write_whole::<Passed, T, _>(value, Lent(context), self)
    }
}

/// `pass(..)`: a type's own encoding, whose argument is its context.
#[derive(Debug)]
pub enum Passed {}

impl<'c, T: EncodeWith<&'c ()>, A: Context<Value = T::Context>> EncodeAs<T, A> for Passed {
    encode!(T, A, |value, context, writer, found| value.__encode::<O>(context.value(), writer, found));
}

impl<'de, 'c, T: DecodeWith<'de, &'c ()>, A: Context<Value = T::Context>> DecodeAs<'de, T, A> for Passed {
    const MIN_SIZE: usize = T::MIN_SIZE;
    const __IS_FIXED: bool = T::__IS_FIXED;
    const __IS_ASSEMBLED: bool = T::__IS_ASSEMBLED;

    sizes!(T::__BITS.aligned(1));
    decode!(T, A, |context, reader| T::__decode::<O>(context, reader));
    placeholder!(T, T::placeholder());
    fill!(T, A, |slot, context, input, reader| slot.__fill::<O>(context.value(), input, reader));
}

impl<T: Describe + HasContext> DescribeAs<T> for Passed {
    const SCHEMA: &'static Schema = T::SCHEMA;

    fn __schema<O: Order>() -> impl Described {
        T::__schema::<O>()
    }
}

/// `with = E, pass(..)`: an encoding of the user's, whose argument is its context.
#[derive(Debug)]
pub struct PassedTo<E>(PhantomData<E>);

impl<E: EncodeAsWith<T>, T: ?Sized, A: Context<Value = E::Context>> EncodeAs<T, A> for PassedTo<E> {
    encode!(T, A, |value, context, writer, found| {
        found.note_possible_change();
        E::encode_with(value, context.value(), writer)
    });
}

impl<'de, E: DecodeAsWith<'de, T>, T, A: Context<Value = E::Context>> DecodeAs<'de, T, A> for PassedTo<E> {
    decode!(leaf: T, A, |context, reader| E::decode_with(context.value(), reader));
    placeholder!(T, E::placeholder());
}

impl<E: DescribeAs<T>, T: ?Sized> DescribeAs<T> for PassedTo<E> {
    const SCHEMA: &'static Schema = E::SCHEMA;
}

impl<L, T: HasContext<L>> HasContext<L> for Box<T> {
    type Context = T::Context;
}

impl<'c, T: EncodeWith<&'c ()>> EncodeWith<&'c ()> for Box<T> {
    fn encode_with(&self, context: T::Context, writer: &mut Writer<'_>) -> Result<()> {
        write_whole::<Passed, T, _>(self, Lent(context), writer)
    }

    fn __encode<O: Order>(
        &self,
        context: T::Context,
        writer: &mut Writer<'_>,
        found: Findings<'_>,
    ) -> Result<()> {
        T::__encode::<O>(self, context, writer, found)
    }
}

impl<'de, 'c, T: DecodeWith<'de, &'c ()>> DecodeWith<'de, &'c ()> for Box<T> {
    const __IS_ASSEMBLED: bool = true;

    fn decode_with(context: T::Context, reader: &mut Reader<'de>) -> Result<Self> {
        read_whole::<Passed, Self, _>(Lent(context), reader)
    }

    fn __decode<O: Order>(
        context: impl Context<Value = T::Context>,
        reader: &mut Reader<'de>,
    ) -> Result<Self> {
        boxed::<Passed, T, _, O>(context, reader)
    }
}
