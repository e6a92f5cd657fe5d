//! The in-place decoder: the quick first attempt at a whole input.
//!
//! It starts from a *placeholder*, a cheap value of the type, and *fills* it: each field is overwritten where it
//! lies, so nothing large is moved. The input travels in registers, and a failure is a bare `None`.
//!
//! It may give up on any input, since the exact decoder then starts over, and that alone reports errors and
//! records traces. But it must accept nothing that the exact decoder refuses, in strict mode too, and must yield the
//! same value.

use alloc::vec::Vec;

use crate::encoding::{Args, DecodeAs};
use crate::{Reader, Result};

/// The input that follows a value, or `None` if the in-place decoder gives up.
pub type Filled<'de> = Option<&'de [u8]>;

/// Who asks for a placeholder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Asker {
    /// A caller of the public `placeholder`, who is promised a valid value that owns nothing.
    User,
    /// The in-place decoder, which shows the value to nobody and drops it if it isn't filled. It can also use one
    /// that `validate` would refuse, or that holds the default of a skipped field.
    Decoder,
}

/// Stores a value over a placeholder that is known to own nothing, such as an empty `Vec`, and skips its drop.
#[inline]
pub fn overwrite<T>(slot: &mut T, value: T) {
    core::mem::forget(core::mem::replace(slot, value));
}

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
/// is then filled; or, if the encoding has none, the value as the exact decoder reads it.
#[cfg_attr(debug_assertions, inline)]
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn inserted<'de, 'slot, E: DecodeAs<'de, T> + ?Sized, T: 'slot>(
    args: Args,
    input: &'de [u8],
    reader: &mut Reader<'de>,
    insert: impl FnOnce(T) -> Option<&'slot mut T>,
) -> Filled<'de> {
    if let Some(placeholder) = E::__placeholder(Asker::Decoder) {
        return E::__fill(insert(placeholder)?, args, input, reader);
    }
    reader.rest = input;
    insert(E::__decode_part(args, reader).ok()?)?;
    Some(reader.rest)
}

/// Fills an empty vector with `count` items, within the same limits as the exact decoder.
#[inline]
pub(crate) fn items<'de, E: DecodeAs<'de, T> + ?Sized, T>(
    slot: &mut Vec<T>,
    count: usize,
    args: Args,
    mut input: &'de [u8],
    reader: &mut Reader<'de>,
) -> Filled<'de> {
    if const { E::MIN_SIZE == 0 } {
        return exactly(slot, input, reader, |reader| E::__decode_items(count, args, reader));
    }
    if count.checked_mul(E::MIN_SIZE)? > input.len() {
        return None;
    }
    reader.try_charge(count.checked_mul(size_of::<T>())?)?;
    let outer = reader.try_descend::<T>()?;
    if E::__IS_FIXED
        && let Some(proof) = E::__verbatim()
        && !reader.config().is_strict()
    {
        overwrite(slot, proof.values_of(input.split_off(..count * size_of::<T>())?));
    } else {
        overwrite(slot, Vec::with_capacity(count));
        for _ in 0..count {
            input = inserted::<E, T>(args, input, reader, |item| push_within_capacity(slot, item))?;
        }
    }
    reader.ascend::<T>(outer);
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

/// Defines the public `placeholder` and the hidden `__placeholder` of a `$ty`, in an impl of `Decode` or `DecodeAs`.
macro_rules! placeholder {
    ($ty:ty, |$asker:pat_param| $placeholder:expr) => {
        #[inline]
        fn placeholder() -> Option<$ty> {
            let $asker = $crate::read::in_place::Asker::User;
            $placeholder
        }

        #[inline]
        fn __placeholder($asker: $crate::read::in_place::Asker) -> Option<$ty> {
            $placeholder
        }
    };
}
pub(crate) use placeholder;

/// Defines `__fill` in an impl of `DecodeAs<'de, $ty>`. `always:` forces it inline in a release build.
macro_rules! fill {
    (always: $($rest:tt)*) => {
        fill!(
            #[cfg_attr(debug_assertions, inline)]
            #[cfg_attr(not(debug_assertions), inline(always))]
            $($rest)*
        );
    };
    ($(#[$inline:meta])+ $ty:ty, |$slot:ident, $args:pat_param, $input:ident, $reader:pat_param| $fill:expr) => {
        $(#[$inline])+
        fn __fill(
            $slot: &mut $ty,
            $args: $crate::encoding::Args,
            $input: &'de [u8],
            $reader: &mut $crate::Reader<'de>,
        ) -> $crate::read::in_place::Filled<'de> {
            $fill
        }
    };
    ($($rest:tt)*) => {
        fill!(#[inline] $($rest)*);
    };
}
pub(crate) use fill;
