//! Values that are a run of numbers in memory just as on the wire, so that any number of them is one copy.
//!
//! Lists, arrays, boxed arrays, deques and terminated lists all ask their items' encoding for [`Cells`].

#![allow(unsafe_code)]

use alloc::vec::Vec;
use core::marker::PhantomData;
use core::slice;

use crate::write::cursor::fill_blocks;
use crate::{Reader, Writer};

/// Proof that a `T` has a size and no padding, that any bytes make a valid one, and that some encoding writes just
/// those bytes. Only this module makes one: for numbers, and for arrays and structs of what has one.
#[derive(Debug)]
pub struct Cells<T> {
    /// The bytes are reversed in groups of so many. It is 1 where the wire has the machine's order, and otherwise the
    /// width of every number in a `T`.
    swap: usize,
    has_floats: bool,
    values: PhantomData<fn(T) -> T>,
}

impl<T> Clone for Cells<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Cells<T> {}

macro_rules! numbers {
    ($has_floats:literal: $($ty:ty)*) => {$(
        impl Cells<$ty> {
            #[inline]
            pub(super) const fn of_number(is_big: bool) -> Self {
                let swap = if is_big == cfg!(target_endian = "big") { 1 } else { size_of::<$ty>() };
                Self { swap, has_floats: $has_floats, values: PhantomData }
            }
        }
    )*};
}
numbers!(false: u8 u16 u32 u64 u128 i8 i16 i32 i64 i128);
numbers!(true: f32 f64);

/// A field of the struct `S`: its offset, and what its proof says.
#[derive(Debug)]
pub struct Part<S> {
    offset: usize,
    size: usize,
    cells: Option<Cells<S>>,
}

impl<S> Part<S> {
    /// The function is never called. It ties the proof to the type of the field.
    #[inline]
    #[must_use]
    pub fn new<F>(offset: usize, _: fn(&S) -> *const F, proof: Option<Cells<F>>) -> Self {
        Self { offset, size: size_of::<F>(), cells: proof.map(Cells::cast) }
    }
}

/// Runs `$copy` with `$reversed` as the function that reverses a group of `$swap` bytes.
macro_rules! by_width {
    ($swap:ident, |$reversed:ident| $copy:expr) => {
        by_width!($swap, $reversed, $copy, 2 u16 4 u32 8 u64 16 u128)
    };
    ($swap:ident, $reversed:ident, $copy:expr, $($width:literal $ty:ident)*) => {
        match $swap {
            $($width => {
                let $reversed = |group: &[u8; $width]| $ty::from_be_bytes(*group).to_le_bytes();
                $copy
            })*
            _ => {}
        }
    };
}

// The next two know nothing of the values' type, so that a program has one copy of them and not one for each list.

#[cfg_attr(not(debug_assertions), inline(always))]
fn write_swapped(swap: usize, bytes: &[u8], writer: &mut Writer<'_>) {
    by_width!(swap, |reversed| writer.cursor.put_each(bytes.as_chunks().0, reversed));
}

/// # Safety
///
/// `to` is valid for writes of as many bytes, and lies apart from them.
#[cfg_attr(not(debug_assertions), inline(always))]
unsafe fn copy_swapped(swap: usize, bytes: &[u8], to: *mut u8) {
    by_width!(swap, |reversed| {
        let groups = bytes.as_chunks().0;
        // SAFETY: the caller's promise.
        fill_blocks(unsafe { slice::from_raw_parts_mut(to.cast(), groups.len()) }, groups, reversed);
    });
}

impl<T> Cells<T> {
    #[inline]
    fn cast<U>(self) -> Cells<U> {
        Cells { swap: self.swap, has_floats: self.has_floats, values: PhantomData }
    }

    #[inline]
    pub(super) fn of_array<const N: usize>(self) -> Option<Cells<[T; N]>> {
        (N > 0).then(|| self.cast())
    }

    /// The proof for a struct, if its fields lie in memory in the order given, with nothing between or after them.
    /// A type with a `Drop` has none, since that must never see a value that wasn't decoded.
    ///
    /// # Safety
    ///
    /// `T` is a struct, and `parts` has each of its fields with its offset.
    #[inline]
    #[must_use]
    pub unsafe fn of_struct<const N: usize>(parts: [Part<T>; N]) -> Option<Self> {
        let mut whole = parts.first()?.cells?;
        let mut end = 0;
        for part in parts {
            whole.has_floats |=
                part.cells.filter(|cells| part.offset == end && cells.swap == whole.swap)?.has_floats;
            end += part.size;
        }
        (end == size_of::<T>() && !core::mem::needs_drop::<T>()).then_some(whole)
    }

    /// The proof, unless the reader must look at each value: to refuse a float in strict mode, or to record a trace.
    #[inline]
    pub(super) fn for_exact(self, reader: &Reader<'_>) -> Option<Self> {
        self.for_in_place(reader).filter(|_| !reader.is_traced())
    }

    /// The proof, unless strict mode must look at each float.
    #[inline]
    pub(super) fn for_in_place(self, reader: &Reader<'_>) -> Option<Self> {
        (!self.has_floats || !reader.config().is_strict()).then_some(self)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn write(self, values: &[T], writer: &mut Writer<'_>) {
        // SAFETY: the values consist of numbers alone, so all of their bytes are initialized and none can change
        // while they are borrowed.
        let bytes = unsafe { slice::from_raw_parts(values.as_ptr().cast::<u8>(), size_of_val(values)) };
        match self.swap {
            1 if size_of::<T>() == 1 => writer.cursor.put_slice(bytes),
            1 => writer.cursor.put_long_slice(bytes),
            swap => write_swapped(swap, bytes, writer),
        }
    }

    /// Makes as many values as there are bytes for.
    #[inline]
    pub(super) fn to_vec(self, bytes: &[u8]) -> Vec<T> {
        let count = bytes.len() / size_of::<T>();
        let mut values = Vec::with_capacity(count);
        // SAFETY: the new allocation has room for `count` values, there are bytes for as many, and `copy` initializes
        // them.
        unsafe {
            self.copy(bytes, values.as_mut_ptr(), count);
            values.set_len(count);
        }
        values
    }

    /// Overwrites a value from the start of `input`, and returns the rest.
    #[inline]
    pub(super) fn fill<'de>(self, slot: &mut T, input: &'de [u8]) -> Option<&'de [u8]> {
        let (bytes, rest) = input.split_at_checked(size_of::<T>())?;
        // SAFETY: the slot has room for one value, and there are bytes for one.
        unsafe { self.copy(bytes, slot, 1) };
        Some(rest)
    }

    /// Splits a value off the input.
    #[inline]
    pub(super) fn take(self, input: &mut &[u8]) -> Option<T> {
        let mut value = self.zeroed();
        *input = self.fill(&mut value, input)?;
        Some(value)
    }

    /// The value whose bytes are all zeros.
    #[inline]
    pub(super) fn zeroed(self) -> T {
        // SAFETY: any bytes make a valid value.
        unsafe { core::mem::zeroed() }
    }

    /// Initializes `count` values at `to`.
    ///
    /// # Safety
    ///
    /// `to` is valid for writes of that many, and `bytes` has at least their size and lies apart from them.
    #[cfg_attr(not(debug_assertions), inline(always))]
    unsafe fn copy(self, bytes: &[u8], to: *mut T, count: usize) {
        let len = count * size_of::<T>();
        // SAFETY: the caller's promise. A value is a whole number of groups, so every byte is written, and any bytes
        // make a valid value.
        unsafe {
            match self.swap {
                1 => core::ptr::copy_nonoverlapping(bytes.as_ptr(), to.cast(), len),
                swap => copy_swapped(swap, bytes.get_unchecked(..len), to.cast()),
            }
        }
    }
}

/// The proof for the struct `Self`, from each field's name and proof.
#[doc(hidden)]
#[macro_export]
macro_rules! __cells_of_struct {
    ($($member:tt = $proof:expr),*) => {{
        // These compile only if `Self` is a struct and not a union, and if those are all of its fields.
        let _ = |Self { .. }: &Self, Self { $($member: _),* }: &Self| ();
        let __parts = [$($crate::__private::Part::<Self>::new(
            $crate::__private::offset_of!(Self, $member),
            |__all| &raw const __all.$member,
            $proof,
        )),*];
        // SAFETY: the fields are given as the function asks.
        unsafe { $crate::__private::Cells::<Self>::of_struct(__parts) }
    }};
}
