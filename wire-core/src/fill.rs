//! Decoding in place: the quick first attempt at a whole input.
//!
//! It starts from a value's placeholder and overwrites each field where it lies, so nothing large is moved. The
//! input travels in registers, and a failure is a bare `None`. It takes only canonical input, and need not take
//! all of that: when it gives up, the exact decoder starts over, and that alone tolerates, reports and traces.
//! So it must accept nothing that the exact decoder refuses, and yield the same value.

use alloc::vec::Vec;

use crate::encoding::DecodeAs;
use crate::{Reader, Result};

/// The input after a value, unless the attempt is given up.
pub type Filled<'de> = Option<&'de [u8]>;

/// Overwrites a placeholder, which owns nothing and so needs no drop.
#[inline]
pub fn overwrite<T>(slot: &mut T, value: T) {
    core::mem::forget(core::mem::replace(slot, value));
}

/// Fills a slot by the exact decoder, for a codec that has no other.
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

/// Fills a new value of the encoding `E`, which `place` first puts where it will stay.
#[inline]
pub(crate) fn placed<'de, 'slot, E: DecodeAs<'de, T> + ?Sized, T: 'slot>(
    input: &'de [u8],
    reader: &mut Reader<'de>,
    place: impl FnOnce(T) -> Option<&'slot mut T>,
) -> Filled<'de> {
    if let Some(placeholder) = E::placeholder() {
        return E::__fill(place(placeholder)?, input, reader);
    }
    reader.rest = input;
    place(E::decode(reader).ok()?)?;
    Some(reader.rest)
}

/// Fills an empty vector with `count` items, within the same limits as the exact decoder.
#[inline]
pub(crate) fn items<'de, E: DecodeAs<'de, T> + ?Sized, T>(
    slot: &mut Vec<T>,
    count: usize,
    mut input: &'de [u8],
    reader: &mut Reader<'de>,
) -> Filled<'de> {
    if E::MIN_SIZE == 0 {
        return exactly(slot, input, reader, |reader| E::__decode_items(count, reader));
    }
    if count.checked_mul(E::MIN_SIZE)? > input.len() {
        return None;
    }
    reader.try_charge(count.checked_mul(size_of::<T>())?)?;
    reader.try_descend()?;
    overwrite(slot, Vec::with_capacity(count));
    for _ in 0..count {
        input = placed::<E, T>(input, reader, |item| push_within_capacity(slot, item))?;
    }
    reader.ascend();
    Some(input)
}

#[inline]
fn push_within_capacity<T>(items: &mut Vec<T>, item: T) -> Option<&mut T> {
    if items.len() == items.capacity() {
        return None;
    }
    items.push(item);
    items.last_mut()
}

/// Defines `placeholder` and `__fill` in an impl of `DecodeAs<'de, $ty>`.
macro_rules! in_place {
    ($ty:ty = $placeholder:expr, |$slot:ident, $input:ident, $reader:pat_param| $fill:expr) => {
        #[inline]
        fn placeholder() -> Option<$ty> {
            $placeholder
        }

        #[inline]
        fn __fill(
            $slot: &mut $ty,
            $input: &'de [u8],
            $reader: &mut Reader<'de>,
        ) -> $crate::fill::Filled<'de> {
            $fill
        }
    };
}
pub(crate) use in_place;

/// Defines the in-place half of `Decode<'de>` as that of `$encoding`.
macro_rules! in_place_as {
    ($encoding:ty) => {
        #[inline]
        fn placeholder() -> Option<Self> {
            <$encoding as $crate::encoding::DecodeAs<'de, Self>>::placeholder()
        }

        #[inline]
        fn __fill(
            &mut self,
            input: &'de [u8],
            reader: &mut $crate::Reader<'de>,
        ) -> $crate::fill::Filled<'de> {
            <$encoding as $crate::encoding::DecodeAs<'de, Self>>::__fill(self, input, reader)
        }
    };
}
pub(crate) use in_place_as;

/// Stores the first half of what was taken from the input, and returns the rest.
#[inline]
pub(crate) fn store<'de, T>(slot: &mut T, taken: Option<(T, &'de [u8])>) -> Filled<'de> {
    let (value, rest) = taken?;
    overwrite(slot, value);
    Some(rest)
}
