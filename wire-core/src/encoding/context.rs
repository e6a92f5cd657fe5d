//! Types that need a value from whatever holds them.

use alloc::boxed::Box;
use core::any::Any;

use super::args::{Context, Values};
use super::macros::{decode, encode};
use super::{Args, DecodeAs, DescribeAs, EncodeAs};
use crate::read::in_place::{self, Asker, Filled, fill, placeholder};
use crate::schema::Schema;
use crate::write::{End, end};
use crate::{Describe, Error, ErrorKind, Reader, Result, Writer};

/// A type that cannot be read or written without a value from whatever holds it, such as a file's byte order.
///
/// `#[wire(context(..))]` implements this, [`EncodeWith`] and [`DecodeWith`], in place of `Encode` and `Decode`. A
/// field gives the value with `pass(..)`, and other code with [`Reader::read_with`] and [`Writer::write_with`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` takes no context",
    label = "`pass` has nothing to give it to",
    note = "declare one on the type, as in `#[wire(context(big: bool))]`; for a list's items, write `each(pass(..))`"
)]
pub trait HasContext {
    /// The value, or a tuple of several. It is plain data, which borrows nothing.
    type Context: Copy + Context;
}

/// A type that can be written, given its [context](HasContext).
pub trait EncodeWith: HasContext {
    /// Appends the value's bytes.
    ///
    /// # Errors
    ///
    /// If the value doesn't fit its wire form in this context.
    fn encode_with(&self, context: Self::Context, writer: &mut Writer<'_>) -> Result<()>;

    /// See [`Encode::__encode_part`](crate::Encode::__encode_part).
    #[doc(hidden)]
    #[inline]
    fn __encode_part(&self, args: Args<'_>, writer: &mut Writer<'_>, _: &mut End) -> Result<()> {
        self.encode_with(args.context()?, writer)
    }
}

/// A type that can be read, given its [context](HasContext).
pub trait DecodeWith<'de>: HasContext + Sized {
    /// The fewest bytes that a value can take in any context; see [`Decode::MIN_SIZE`](crate::Decode::MIN_SIZE).
    const MIN_SIZE: usize = 0;

    /// See [`Decode::__IS_FIXED`](crate::Decode::__IS_FIXED).
    #[doc(hidden)]
    const __IS_FIXED: bool = false;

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

    /// See [`Decode::__placeholder`](crate::Decode::__placeholder).
    #[doc(hidden)]
    #[inline]
    #[must_use]
    fn __placeholder(_: Asker) -> Option<Self> {
        Self::placeholder()
    }

    /// See [`Decode::__fill`](crate::Decode::__fill).
    #[doc(hidden)]
    #[inline]
    fn __fill(&mut self, args: Args<'_>, input: &'de [u8], reader: &mut Reader<'de>) -> Filled<'de> {
        in_place::exactly(self, input, reader, |reader| Self::decode_with(args.context()?, reader))
    }
}

impl Args<'_> {
    /// The derive checks the type of what it passes, so this fails only where a value is written by itself, to
    /// compare it with a default.
    #[inline]
    pub fn context<C: Copy + Any>(self) -> Result<C> {
        #[cold]
        fn missing() -> Error {
            Error::new(ErrorKind::Invalid, "the type needs a context, and none was passed")
        }

        let context: Option<&dyn Any> = self.values().context.map(|context| context as _);
        context.and_then(|context| context.downcast_ref()).copied().ok_or_else(missing)
    }
}

impl<'de> Reader<'de> {
    /// Reads a value that needs a [context](HasContext).
    ///
    /// # Errors
    ///
    /// Those of the type's [`DecodeWith`].
    #[inline]
    pub fn read_with<T: DecodeWith<'de>>(&mut self, context: T::Context) -> Result<T> {
        T::decode_with(context, self)
    }
}

impl Writer<'_> {
    /// Writes a value that needs a [context](HasContext).
    ///
    /// # Errors
    ///
    /// Those of the value's [`EncodeWith`].
    #[inline]
    pub fn write_with<T: EncodeWith>(&mut self, value: &T, context: T::Context) -> Result<()> {
        value.encode_with(context, self)
    }
}

/// `pass(..)`: a type's own encoding, with the context that its field gives.
#[derive(Debug)]
pub enum Passed {}

impl<T: EncodeWith> EncodeAs<T> for Passed {
    encode!(T, |value, args, writer, end| value.__encode_part(args, writer, end));
}

impl<'de, T: DecodeWith<'de>> DecodeAs<'de, T> for Passed {
    const MIN_SIZE: usize = T::MIN_SIZE;
    const __IS_FIXED: bool = T::__IS_FIXED;

    decode!(T, |args, reader| T::decode_with(args.context()?, reader));
    placeholder!(T, |asker| T::__placeholder(asker));
    fill!(T, |slot, args, input, reader| slot.__fill(args, input, reader));
}

impl<T: Describe + HasContext> DescribeAs<T> for Passed {
    const SCHEMA: &'static Schema = T::SCHEMA;
}

/// The body of a derived `encode_with`.
#[inline]
pub fn encode_whole<T: EncodeWith>(value: &T, context: T::Context, writer: &mut Writer<'_>) -> Result<()> {
    end::whole::<Passed, T>(value, Args::new(&Values { context: Some(&context), ..Values::NONE }), writer)
}

impl<T: HasContext> HasContext for Box<T> {
    type Context = T::Context;
}

impl<T: EncodeWith> EncodeWith for Box<T> {
    fn encode_with(&self, context: T::Context, writer: &mut Writer<'_>) -> Result<()> {
        T::encode_with(self, context, writer)
    }

    fn __encode_part(&self, args: Args<'_>, writer: &mut Writer<'_>, end: &mut End) -> Result<()> {
        T::__encode_part(self, args, writer, end)
    }
}

impl<'de, T: DecodeWith<'de>> DecodeWith<'de> for Box<T> {
    fn decode_with(context: T::Context, reader: &mut Reader<'de>) -> Result<Self> {
        reader.charge(size_of::<T>())?;
        reader.nested_for::<T, _>(|reader| T::decode_with(context, reader).map(Box::new))
    }
}
