//! Turns the functions of `with(..)`, `via(..)` and `until` into the arguments of their encodings.
//!
//! Most of these only give the compiler the types of a closure before it looks inside.

use core::fmt::Display;

use crate::encoding::convert::unconvertible;
use crate::encoding::functions::Call;
pub use crate::encoding::functions::{Codec, Conversion, PerItem};
pub use crate::encoding::until::{Condition, Tested};
use crate::{Reader, Result, Writer};

#[inline]
pub fn apply<A, R>(argument: A, function: impl FnOnce(A) -> R) -> R {
    function(argument)
}

#[inline]
pub fn reading<'a, 'de, T>(read: &'a dyn Fn(&mut Reader<'de>) -> Result<T>) -> Codec<'a, 'de, T> {
    Call::Read(read)
}

#[inline]
pub fn writing<'a, 'de, T>(write: &'a dyn Fn(&T, &mut Writer<'_>) -> Result<()>) -> Codec<'a, 'de, T> {
    Call::Write(write)
}

#[inline]
pub fn converting_from<W, T>(read: &dyn Fn(W) -> Result<T>) -> Conversion<'_, W, T> {
    Call::Read(read)
}

#[inline]
pub fn converting_to<W, T>(write: &dyn Fn(&T) -> Result<W>) -> Conversion<'_, W, T> {
    Call::Write(write)
}

/// The result of a `try_read` or a `try_write`.
#[inline]
pub fn converted<T>(result: Result<T, impl Display>) -> Result<T> {
    result.map_err(unconvertible)
}

#[inline]
pub fn condition<T, F: FnMut(&T) -> Result<bool>>(is_last: F) -> F {
    is_last
}
