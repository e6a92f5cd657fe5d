//! The in-place decoder: the quick first attempt at a value.
//!
//! It starts from a *placeholder*, a cheap value of the type, and *fills* it: each field is overwritten where it
//! lies, so nothing large is moved. The input travels in registers, and a failure is a bare `None`.
//!
//! It may give up on any input, since the exact decoder then starts over, and that alone reports errors and
//! records traces. But it must accept nothing that the exact decoder refuses, in strict mode too, and must yield the
//! same value.
//!
//! A type with a `Box` or a `Drop` can have no placeholder, and is *assembled* instead. The code of its exact decoder
//! runs with an [`Assembling`] order, under which each of its parts is filled by itself and then moved. An error from
//! that code only means that it gives up.

use alloc::boxed::Box;

use super::order::Assembling;
use super::{DecodeAs, Order};
pub use crate::types::overwrite;
use crate::{Error, ErrorKind, Reader, Result};

/// The input that follows a value, or `None` if the in-place decoder gives up.
pub type Filled<'de> = Option<&'de [u8]>;

/// Stores a value that was split off the input, and returns the input after it.
#[inline]
pub(crate) fn store<'de, T>(slot: &mut T, taken: Option<(T, &'de [u8])>) -> Filled<'de> {
    let (value, rest) = taken?;
    overwrite(slot, value);
    Some(rest)
}

/// Gives up in strict mode on what `is_odd` finds, which is otherwise tolerated.
#[inline]
pub(crate) fn tolerate(reader: &Reader<'_>, is_odd: impl FnOnce() -> bool) -> Option<()> {
    (!reader.config().is_strict() || !is_odd()).then_some(())
}

/// Stores a bool. A number above 1 is left to the exact decoder.
#[inline]
pub(crate) fn store_bool<'de>(slot: &mut bool, taken: Option<(i128, &'de [u8])>) -> Filled<'de> {
    store(slot, taken.filter(|(number, _)| matches!(number, 0 | 1)).map(|(number, rest)| (number == 1, rest)))
}

/// Passes over `len` bytes of padding.
#[inline]
pub(crate) fn padding<'de>(len: usize, input: &'de [u8], reader: &Reader<'de>) -> Filled<'de> {
    let (padding, rest) = input.split_at_checked(len)?;
    tolerate(reader, || padding.iter().any(|byte| *byte != 0)).map(|()| rest)
}

/// Fills a slot by running the exact decoder, for a codec that has no in-place one.
#[inline]
pub(crate) fn exactly<'de, T>(
    slot: &mut T,
    input: &'de [u8],
    reader: &mut Reader<'de>,
    decode: impl FnOnce(&mut Reader<'de>) -> Result<T>,
) -> Filled<'de> {
    reader.rest = input;
    *slot = decode(reader).ok()?;
    Some(reader.rest)
}

/// Decodes a value that has no slot yet, such as a list's next item or the inside of an `Option`.
///
/// `insert` puts a value into its container and returns a reference to it there. It is given a placeholder, which
/// is then filled; or, if the encoding has none, the finished value.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn inserted<'de, 'slot, E: DecodeAs<'de, T, A> + ?Sized, T: 'slot, A, O: Order>(
    args: A,
    input: &'de [u8],
    reader: &mut Reader<'de>,
    insert: impl FnOnce(T) -> Option<&'slot mut T>,
) -> Filled<'de> {
    if let Some(placeholder) = E::placeholder() {
        return E::__fill::<O>(insert(placeholder)?, args, input, reader);
    }
    reader.rest = input;
    insert(without_placeholder::<E, T, A, O>(args, reader).ok()?)?;
    Some(reader.rest)
}

/// Assembles a value if it can, and otherwise runs the exact decoder.
#[cfg_attr(not(debug_assertions), inline(always))]
fn without_placeholder<'de, E: DecodeAs<'de, T, A> + ?Sized, T, A, O: Order>(
    args: A,
    reader: &mut Reader<'de>,
) -> Result<T> {
    // The condition is a constant so that no other type's decoder is compiled twice.
    if const { E::__IS_ASSEMBLED } {
        E::__decode::<Assembling<O>>(args, reader)
    } else {
        E::__decode::<O>(args, reader)
    }
}

/// Reads a part of a value that is being assembled.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn part<'de, E: DecodeAs<'de, T, A> + ?Sized, T, A, O: Order>(
    args: A,
    reader: &mut Reader<'de>,
) -> Result<T> {
    let Some(mut value) = E::placeholder() else {
        return without_placeholder::<E, T, A, O::Bare>(args, reader);
    };
    fill_part::<E, T, A, O>(&mut value, args, reader)?;
    Ok(value)
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn fill_part<'de, E: DecodeAs<'de, T, A> + ?Sized, T, A, O: Order>(
    slot: &mut T,
    args: A,
    reader: &mut Reader<'de>,
) -> Result<()> {
    reader.rest = E::__fill::<O::Bare>(slot, args, reader.rest, reader).ok_or_else(given_up)?;
    Ok(())
}

#[cold]
fn given_up() -> Error {
    Error::new(ErrorKind::Invalid, "the in-place decoder gave up")
}

/// Reads a value into a box that is already charged for. One that is being assembled is filled there.
#[inline]
pub(crate) fn boxed<'de, E: DecodeAs<'de, T, A> + ?Sized, T, A, O: Order>(
    args: A,
    reader: &mut Reader<'de>,
) -> Result<Box<T>> {
    reader.nested_for::<T, _>(|reader| {
        if const { !O::IS_ASSEMBLING } {
            E::__decode::<O>(args, reader).map(Box::new)
        } else if let Some(mut slot) = E::placeholder().map(Box::new) {
            fill_part::<E, T, A, O>(&mut slot, args, reader).map(|()| slot)
        } else {
            without_placeholder::<E, T, A, O::Bare>(args, reader).map(Box::new)
        }
    })
}

/// Reads what a value holds, as a [`part`] if the value is being assembled.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn inner<'de, E: DecodeAs<'de, T, A> + ?Sized, T, A, O: Order>(
    args: A,
    reader: &mut Reader<'de>,
) -> Result<T> {
    if const { O::IS_ASSEMBLING } { part::<E, T, A, O>(args, reader) } else { E::__decode::<O>(args, reader) }
}

/// Runs an exact decoder in the order `O`, and goes on assembling if the order `Outer` was.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn reordered<'de, E: DecodeAs<'de, T, A>, T, A, O: Order, Outer: Order>(
    args: A,
    reader: &mut Reader<'de>,
) -> Result<T> {
    if const { Outer::IS_ASSEMBLING } {
        E::__decode::<Assembling<O>>(args, reader)
    } else {
        E::__decode::<O>(args, reader)
    }
}
