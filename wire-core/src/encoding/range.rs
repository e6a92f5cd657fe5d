//! Bounds on a value, which hold only where they are checked.

use alloc::borrow::{Cow, ToOwned};
use alloc::boxed::Box;
use alloc::collections::{BTreeMap, BTreeSet, VecDeque};
use alloc::rc::Rc;
use alloc::string::String;
use alloc::vec::Vec;
use core::marker::PhantomData;

use bytes::Bytes;

use super::macros::{decode, encode};
use super::{DecodeAs, DescribeAs, EncodeAs, Integer};
use crate::read::in_place::{fill, placeholder};
use crate::schema::Schema;
use crate::schema::bounds::{Bounds, Measure};
use crate::{Blob, Error, ErrorKind, List, Str};

/// `range = ..`: the encoding `E`, for a number or a length within the [`Bounds`] that the parameters make.
#[derive(Debug)]
pub struct InRange<const LOW: i128, const HIGH: i128, const INCLUSIVE: bool, E>(PhantomData<E>);

impl<const LOW: i128, const HIGH: i128, const INCLUSIVE: bool, E> InRange<LOW, HIGH, INCLUSIVE, E> {
    const BOUNDS: Bounds = Bounds { low: LOW, high: HIGH, is_inclusive: INCLUSIVE };

    /// Out of line, so that a field's encoder is little larger with a range than without.
    #[cold]
    #[inline(never)]
    fn holds(value: &impl Measured) -> bool {
        Self::BOUNDS.contains(value.measure())
    }

    #[cold]
    #[inline(never)]
    fn refusal(value: &impl Measured) -> Error {
        out_of_bounds(value.measure(), Self::BOUNDS)
    }
}

#[cold]
fn out_of_bounds(measure: Measure, bounds: Bounds) -> Error {
    Error::new(ErrorKind::OutOfBounds, format_args!("{measure} is outside the range {bounds}"))
}

impl<const LOW: i128, const HIGH: i128, const INCLUSIVE: bool, E: EncodeAs<T>, T: Measured> EncodeAs<T>
    for InRange<LOW, HIGH, INCLUSIVE, E>
{
    encode!(always: T, |value, args, writer, end| {
        let is_checked = writer.is_checking() && !args.values().is_stand_in;
        if is_checked && !Self::holds(value) && !writer.take_excuse() {
            return Err(Self::refusal(value));
        }
        E::__encode_part(value, args, writer, end)
    });
}

impl<'de, const LOW: i128, const HIGH: i128, const INCLUSIVE: bool, E: DecodeAs<'de, T>, T: Measured>
    DecodeAs<'de, T> for InRange<LOW, HIGH, INCLUSIVE, E>
{
    const MIN_SIZE: usize = E::MIN_SIZE;
    const __IS_FIXED: bool = E::__IS_FIXED;
    const __MAX_SIZE: usize = E::__MAX_SIZE;

    decode!(T, |args, reader| {
        let (start, value) = (reader.position(), E::__decode_part(args, reader)?);
        if reader.config().is_checking() && !Self::BOUNDS.contains(value.measure()) {
            reader.out_of_bounds(Self::refusal(&value).at(start))?;
        }
        Ok(value)
    });
    placeholder!(T, |asker| E::__placeholder(asker));
    fill!(T, |slot, args, input, reader| {
        let rest = E::__fill(slot, args, input, reader)?;
        (!reader.config().is_checking() || Self::BOUNDS.contains(slot.measure())).then_some(rest)
    });
}

impl<const LOW: i128, const HIGH: i128, const INCLUSIVE: bool, E: DescribeAs<T>, T> DescribeAs<T>
    for InRange<LOW, HIGH, INCLUSIVE, E>
{
    const SCHEMA: &'static Schema = E::SCHEMA;
}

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
