//! Asks whether a type has a trait, without a bound that would require it.
//!
//! For `Has::<T>::ITEM` the compiler prefers an inherent item, if its impl's bounds hold, to that of a trait. The
//! derived code imports [`Lacks`] under no name, so that each such choice has its fallback in scope.

use core::marker::PhantomData;
use core::panic::UnwindSafe;

use super::derived::Correctable;
use crate::encoding::nested_bits::InRun;
use crate::encoding::{DecodeAs, Order};
use crate::quote::Sum;
use crate::{Decode, Reader, Result};

#[derive(Debug)]
pub struct Has<T>(PhantomData<T>);

#[allow(drop_bounds, reason = "the question is whether `T` itself runs code when dropped")]
impl<T: Drop> Has<T> {
    pub const DROP: bool = true;
}

// A reference to a `Cell` or a `RefCell` has neither of these two traits, however deep that lies. Most others have one.
impl<T: Sync> Has<T> {
    pub const SYNC: bool = true;
}

impl<T: UnwindSafe> Has<T> {
    pub const UNWIND_SAFE: bool = true;
}

impl<T: InRun> Has<T> {
    pub const SPARE_BITS: Option<u32> = T::SPARE_BITS;
    pub const IS_JUST_A_TAG: bool = T::IS_LSB_FIRST.is_none();
}

impl<T: Default> Has<T> {
    #[inline]
    #[must_use]
    pub fn default_value() -> Option<T> {
        Some(T::default())
    }
}

impl<T: PartialEq> Has<T> {
    /// Whether `value` is known to equal `other`.
    #[inline]
    pub fn equals(value: &T, other: Option<T>) -> bool {
        other.is_some_and(|other| *value == other)
    }
}

impl<T: Correctable> Has<T> {
    pub fn correction(right: &T) -> Option<Sum> {
        Some(right.correction())
    }
}

/// A type whose equal values no expression can tell apart.
pub trait Exact {}

macro_rules! exact {
    ($($ty:ty),*) => {$(impl Exact for $ty {})*};
}
exact!(bool, u8, u16, u32, u64, usize, i8, i16, i32, i64, isize, &[u8], &str);

impl<T: Exact> Exact for Option<T> {}

impl<T: Exact> Has<T> {
    pub const IS_EXACT: bool = true;
}

impl<'de, T: Decode<'de>> Has<T> {
    /// A value that owns nothing, though its type can.
    #[inline]
    #[must_use]
    pub fn empty_value() -> Option<T> {
        T::placeholder()
    }
}

impl<T> Has<Option<T>> {
    #[inline]
    #[must_use]
    pub fn empty_value() -> Option<Option<T>> {
        Some(None)
    }
}

/// A `T` in the encoding `E`, with the arguments `A`.
#[derive(Debug)]
pub struct Decoder<E, T, A>(PhantomData<(E, T, A)>);

impl<'de, E: DecodeAs<'de, T, A>, T, A> Decoder<E, T, A> {
    pub fn try_decode<O: Order>(args: A, reader: &mut Reader<'de>) -> Result<Option<T>> {
        E::__decode::<O>(args, reader).map(Some)
    }
}

pub trait Lacks<T, A = ()> {
    const IS_EXACT: bool = false;
    const DROP: bool = false;
    const SYNC: bool = false;
    const UNWIND_SAFE: bool = false;
    const SPARE_BITS: Option<u32> = Some(0);
    const IS_JUST_A_TAG: bool = true;

    #[inline]
    #[must_use]
    fn default_value() -> Option<T> {
        None
    }

    #[inline]
    #[must_use]
    fn empty_value() -> Option<T> {
        None
    }

    #[inline]
    fn equals(_: &T, _: Option<T>) -> bool {
        false
    }

    fn correction(_: &T) -> Option<Sum> {
        None
    }

    fn try_decode<O>(_: A, _: &mut Reader<'_>) -> Result<Option<T>> {
        Ok(None)
    }
}

impl<T> Lacks<T> for Has<T> {}
impl<E, T, A> Lacks<T, A> for Decoder<E, T, A> {}
