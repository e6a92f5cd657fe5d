//! Types whose bytes in memory are their bytes on the wire, so that a list of them is read or written in one copy.

#![allow(unsafe_code)]

use alloc::vec::Vec;
use core::marker::PhantomData;
use core::{ptr, slice};

/// Proof that a `T` has no padding, that any bytes make a valid one, and that some encoding writes just those bytes.
/// Only this module makes one: for numbers, and for arrays and structs of what has one.
#[derive(Debug)]
pub struct Verbatim<T>(PhantomData<fn(T) -> T>);

macro_rules! numbers {
    ($($ty:ty)*) => {$(
        impl Verbatim<$ty> {
            /// For a number of fixed width in the given byte order, if that is the machine's.
            #[inline]
            pub(crate) const fn of_number(is_big: bool) -> Option<Self> {
                let is_native = size_of::<$ty>() == 1 || is_big == cfg!(target_endian = "big");
                if is_native { Some(Self(PhantomData)) } else { None }
            }
        }
    )*};
}
numbers!(u8 u16 u32 u64 u128 i8 i16 i32 i64 i128 f32 f64);

impl<T> Verbatim<T> {
    #[inline]
    pub(crate) fn of_array<const N: usize>(self) -> Option<Verbatim<[T; N]>> {
        (N > 0).then_some(Verbatim(PhantomData))
    }

    /// For a struct, if its fields lie in memory in the order given, with nothing between or after them.
    ///
    /// # Safety
    ///
    /// `fields` has the offset of each field of `T`, and its size if its type has a proof.
    #[inline]
    #[must_use]
    pub unsafe fn of_struct<const N: usize>(fields: [(usize, Option<usize>); N]) -> Option<Self> {
        let mut end = 0;
        for (offset, size) in fields {
            end += size.filter(|_| offset == end)?;
        }
        (end > 0 && end == size_of::<T>()).then_some(Self(PhantomData))
    }

    /// The size of a `T`.
    #[inline]
    #[must_use]
    pub fn size(self) -> usize {
        size_of::<T>()
    }

    #[inline]
    pub(crate) fn bytes_of(self, values: &[T]) -> &[u8] {
        // SAFETY: the values consist of numbers alone, so all of their bytes are initialized and none can change
        // while they are borrowed.
        unsafe { slice::from_raw_parts(values.as_ptr().cast(), size_of_val(values)) }
    }

    /// As many values as there are bytes for.
    #[inline]
    pub(crate) fn values_of(self, bytes: &[u8]) -> Vec<T> {
        let count = bytes.len() / size_of::<T>();
        let mut values = Vec::<T>::with_capacity(count);
        // SAFETY: the new allocation has room for `count` values, `bytes` has at least their size, and any bytes make
        // valid ones.
        unsafe {
            ptr::copy_nonoverlapping(bytes.as_ptr(), values.as_mut_ptr().cast(), count * size_of::<T>());
            values.set_len(count);
        }
        values
    }
}

/// The proof for the struct `Self`, from each field's name, type and proof.
#[doc(hidden)]
#[macro_export]
macro_rules! __verbatim_struct {
    ($($member:tt: $ty:ty = $proof:expr),*) => {{
        // This compiles only if those are all of the fields, and have those types.
        let _ = |__all @ Self { $($member: _),* }: &Self| { $(let _: *const $ty = &raw const __all.$member;)* };
        let __fields = [$((
            $crate::__private::offset_of!(Self, $member),
            $crate::__private::Option::map($proof, $crate::__private::Verbatim::<$ty>::size),
        )),*];
        // SAFETY: the fields are given as the function asks.
        unsafe { $crate::__private::Verbatim::<Self>::of_struct(__fields) }
    }};
}
