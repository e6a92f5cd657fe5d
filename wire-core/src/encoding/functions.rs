//! Encodings whose work is done by functions on the field.
//!
//! The derived code makes a closure of each, which may name earlier fields, and lends it through the arguments.

use core::cell::Cell;
use core::marker::PhantomData;

use super::args::{Lending, Lent, Loan};
use super::describe::{Described, OfType, schema};
use super::macros::{decode, describe, encode, fill, placeholder, sizes};
use super::{Args, DecodeAs, DescribeAs, EncodeAs, Order, Plain, in_place};
use crate::schema::{Custom, Schema};
use crate::{Describe, Error, ErrorKind, Reader, Result, Writer};

/// The function for the direction that is being run.
#[derive(Debug)]
pub enum Call<'a, R: ?Sized, W: ?Sized> {
    /// While decoding.
    Read(&'a R),
    /// While encoding.
    Write(&'a W),
}

impl<R: ?Sized, W: ?Sized> Clone for Call<'_, R, W> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<R: ?Sized, W: ?Sized> Copy for Call<'_, R, W> {}
impl<R: ?Sized, W: ?Sized> Loan for Call<'_, R, W> {}

impl<'a, R: ?Sized, W: ?Sized> Call<'a, R, W> {
    #[inline]
    fn reading(self) -> Result<&'a R> {
        if let Self::Read(read) = self { Ok(read) } else { Err(wrong_direction()) }
    }

    #[inline]
    fn writing(self) -> Result<&'a W> {
        if let Self::Write(write) = self { Ok(write) } else { Err(wrong_direction()) }
    }
}

#[cold]
fn wrong_direction() -> Error {
    Error::new(ErrorKind::Invalid, "the field has no function for this direction")
}

/// The functions of `with(read = .., write = ..)`.
pub type Codec<'a, 'de, T> =
    Call<'a, dyn Fn(&mut Reader<'de>) -> Result<T> + 'a, dyn Fn(&T, &mut Writer<'_>) -> Result<()> + 'a>;

/// `with(read = .., write = ..)`: two functions that write the bytes of a `Like`.
#[derive(Debug)]
pub struct Functions<Like>(PhantomData<Like>);

/// Stands for the bytes of functions that have no `like`.
#[derive(Debug)]
pub enum Unknown {}

impl Describe for Unknown {
    const SCHEMA: &'static Schema = &Schema::Custom(&Custom::new("custom"));
}

impl<'r, 'de, Like, T> EncodeAs<T, Lent<Codec<'r, 'de, T>>> for Functions<Like> {
    encode!(T, Lent<Codec<'r, 'de, T>>, |value, Lent(call), writer, found| {
        found.note_possible_change();
        call.writing()?(value, writer)
    });
}

impl<'r, 'de, Like, T> DecodeAs<'de, T, Lent<Codec<'r, 'de, T>>> for Functions<Like> {
    decode!(leaf: T, Lent<Codec<'r, 'de, T>>, |Lent(call), reader| call.reading()?(reader));
}

impl<Like: Describe, T> DescribeAs<T> for Functions<Like> {
    const SCHEMA: &'static Schema = Like::SCHEMA;

    /// Like a hand-written codec, the functions are handed no byte order.
    fn __schema<O: Order>() -> impl Described {
        OfType::<Like>::NEW
    }
}

/// The functions of `via(W, read = .., write = ..)`.
pub type Conversion<'a, W, T> = Call<'a, dyn Fn(W) -> Result<T> + 'a, dyn Fn(&T) -> Result<W> + 'a>;

/// `via(W, read = .., write = ..)`: a value that functions convert to a `W` and back, which is in the encoding `E`.
#[derive(Debug)]
pub struct Converted<W, E>(PhantomData<(W, E)>);

impl<'r, W, E: EncodeAs<W, A>, T, A: Args> EncodeAs<T, Lending<Conversion<'r, W, T>, A>> for Converted<W, E> {
    encode!(T, Lending<Conversion<'r, W, T>, A>, |value, Lending(call, args), writer, found| {
        found.note_possible_change();
        E::__encode::<O>(&call.writing()?(value)?, args, writer, found)
    });
}

impl<'de, 'r, W, E: DecodeAs<'de, W, A>, T, A: Args> DecodeAs<'de, T, Lending<Conversion<'r, W, T>, A>>
    for Converted<W, E>
{
    const MIN_SIZE: usize = E::MIN_SIZE;
    const __IS_FIXED: bool = E::__IS_FIXED;

    sizes!(E::__BITS);
    decode!(T, Lending<Conversion<'r, W, T>, A>, |Lending(call, args), reader| {
        let start = reader.position();
        call.reading()?(E::__decode::<O>(args, reader)?).map_err(|error| error.at(start))
    });
    fill!(T, Lending<Conversion<'r, W, T>, A>, |slot, Lending(call, args), input, reader| {
        let mut read = None;
        let rest = in_place::inserted::<E, W, A, O>(args, input, reader, |value| Some(read.insert(value)))?;
        *slot = call.reading().ok()?(read?).ok()?;
        Some(rest)
    });
}

describe!([W, E: DescribeAs<W>, T] Converted<W, E>, T, schema::<E, W, O>());

/// Works out the arguments of each item of a list from its index, for `index!()`.
#[allow(missing_debug_implementations, reason = "it holds a closure")]
pub struct PerItem<'a, A> {
    next: Cell<usize>,
    args: &'a dyn Fn(usize) -> Result<A>,
}

impl<'a, A> PerItem<'a, A> {
    /// Starts at the first item.
    #[inline]
    pub fn new(args: &'a dyn Fn(usize) -> Result<A>) -> Self {
        Self { next: Cell::new(0), args }
    }

    #[inline]
    fn next(&self) -> Result<A> {
        (self.args)(self.next.replace(self.next.get() + 1))
    }
}

/// The encoding `E` of a list's items, whose arguments use `index!()`.
#[derive(Debug)]
pub struct Indexed<E = Plain>(PhantomData<E>);

impl<'r, E: EncodeAs<T, A>, T, A: Args> EncodeAs<T, Lent<&'r PerItem<'r, A>>> for Indexed<E> {
    encode!(T, Lent<&'r PerItem<'r, A>>, |value, Lent(items), writer, found| {
        E::__encode::<O>(value, items.next()?, writer, found)
    });
}

impl<'de, 'r, E: DecodeAs<'de, T, A>, T, A: Args> DecodeAs<'de, T, Lent<&'r PerItem<'r, A>>> for Indexed<E> {
    const MIN_SIZE: usize = E::MIN_SIZE;
    const __IS_FIXED: bool = E::__IS_FIXED;
    const __IS_ASSEMBLED: bool = E::__IS_ASSEMBLED;

    sizes!(E::__BITS);
    decode!(T, Lent<&'r PerItem<'r, A>>, |Lent(items), reader| E::__decode::<O>(items.next()?, reader));
    placeholder!(T, E::placeholder());
    fill!(T, Lent<&'r PerItem<'r, A>>, |slot, Lent(items), input, reader| {
        E::__fill::<O>(slot, items.next().ok()?, input, reader)
    });
}

describe!([E: DescribeAs<T>, T] Indexed<E>, T, schema::<E, T, O>());
