//! Bounds on a number or a length.

use alloc::borrow::{Cow, ToOwned};
use alloc::boxed::Box;
use alloc::collections::{BTreeMap, BTreeSet, VecDeque};
use alloc::rc::Rc;
use alloc::string::String;
use alloc::vec::Vec;
use core::marker::PhantomData;

use bytes::Bytes;

use super::describe::schema;
use super::macros::{decode, describe, encode, fill, placeholder, sizes};
use super::{Args, DecodeAs, DescribeAs, EncodeAs, Integer};
use crate::schema::bounds::{Bounds, Measure};
use crate::{Blob, Error, ErrorKind, List, Str};

/// The value of a `range`.
pub trait Range {
    const BOUNDS: Bounds;
    /// Whether its type is `advisory`, so that it holds only where bounds are checked.
    const IS_ADVISORY: bool;

    /// Whether a value is refused, where `is_checking` comes from the config.
    #[inline]
    fn refuses(value: &impl Measured, is_checking: bool) -> bool {
        (is_checking || !Self::IS_ADVISORY) && !Self::BOUNDS.contains(value.measure())
    }

    /// The same, but an advisory range is compared out of line, so that it hardly makes a field's encoder larger.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn refuses_to_write(value: &impl Measured, is_checking: bool) -> bool {
        #[cold]
        #[inline(never)]
        fn is_outside<R: Range + ?Sized>(value: &impl Measured) -> bool {
            R::refuses(value, true)
        }

        if Self::IS_ADVISORY { is_checking && is_outside::<Self>(value) } else { Self::refuses(value, true) }
    }

    #[cold]
    #[inline(never)]
    fn refusal(value: &impl Measured) -> Error {
        out_of_bounds(value.measure(), Self::BOUNDS)
    }
}

/// A `Range` whose parameters are the fields of its [`Bounds`].
#[derive(Debug)]
pub enum Between<const LOW: i128, const HIGH: i128, const INCLUSIVE: bool, const ADVISORY: bool> {}

impl<const LOW: i128, const HIGH: i128, const INCLUSIVE: bool, const ADVISORY: bool> Range
    for Between<LOW, HIGH, INCLUSIVE, ADVISORY>
{
    const BOUNDS: Bounds = Bounds { low: LOW, high: HIGH, is_inclusive: INCLUSIVE };
    const IS_ADVISORY: bool = ADVISORY;
}

/// `range = ..`: the encoding `E`, for a number or a length within the range `R`.
#[derive(Debug)]
pub struct InRange<R, E>(PhantomData<(R, E)>);

#[cold]
fn out_of_bounds(measure: Measure, bounds: Bounds) -> Error {
    Error::new(ErrorKind::OutOfBounds, format_args!("{measure} is outside the range {bounds}"))
}

impl<R: Range, E: EncodeAs<T, A>, T: Measured, A: Args> EncodeAs<T, A> for InRange<R, E> {
    encode!(always: T, A, |value, args, writer, found| {
        if R::refuses_to_write(value, writer.is_checking()) && !writer.take_excuse() {
            return Err(R::refusal(value));
        }
        E::__encode::<O>(value, args, writer, found)
    });
}

impl<'de, R: Range, E: DecodeAs<'de, T, A>, T: Measured, A: Args> DecodeAs<'de, T, A> for InRange<R, E> {
    const MIN_SIZE: usize = E::MIN_SIZE;
    const __IS_FIXED: bool = E::__IS_FIXED;
    const __MAX_SIZE: usize = E::__MAX_SIZE;

    sizes!(E::__BITS);
    decode!(T, A, |args, reader| {
        let start = reader.position();
        let value = E::__decode::<O>(args, reader)?;
        if R::refuses(&value, reader.config().is_checking()) {
            reader.out_of_bounds(R::refusal(&value).at(start))?;
        }
        Ok(value)
    });
    placeholder!(T, E::placeholder());
    fill!(T, A, |slot, args, input, reader| {
        let rest = E::__fill::<O>(slot, args, input, reader)?;
        (!R::refuses(slot, reader.config().is_checking())).then_some(rest)
    });
}

describe!([R, E: DescribeAs<T>, T] InRange<R, E>, T, schema::<E, T, O>());

/// A number, or something with a length.
pub trait Measured {
    fn measure(&self) -> Measure;
}

macro_rules! measures {
    (|$value:ident| $measure:expr; $([$($generics:tt)*] $ty:ty),*) => {$(
        impl<$($generics)*> Measured for $ty {
            #[inline]
            fn measure(&self) -> Measure {
                let $value = self;
                $measure
            }
        }
    )*};
}
measures!(|number| Measure::Int(number.to_i128());
    [] u8, [] u16, [] u32, [] u64, [] usize, [] i8, [] i16, [] i32, [] i64, [] isize);
measures!(|number| Measure::F32(*number); [] f32);
measures!(|number| Measure::F64(*number); [] f64);
measures!(|text| Measure::Length(text.wire_bytes().len()); [] Str);
measures!(|all| Measure::Length(all.len());
    [] str, [] String, [] Bytes, [] Blob, [T] [T], [T] Vec<T>, [T] List<T>, [T] VecDeque<T>, [T] BTreeSet<T>,
    [K, V] BTreeMap<K, V>);
#[cfg(feature = "std")]
measures!(|all| Measure::Length(all.len());
    [T, S] std::collections::HashSet<T, S>, [K, V, S] std::collections::HashMap<K, V, S>);
measures!(|pointer| T::measure(pointer);
    [T: Measured + ?Sized] &T, [T: Measured + ?Sized] Box<T>, [T: Measured + ?Sized] Rc<T>,
    [T: Measured + ToOwned + ?Sized] Cow<'_, T>);
#[cfg(target_has_atomic = "ptr")]
measures!(|pointer| T::measure(pointer); [T: Measured + ?Sized] alloc::sync::Arc<T>);
