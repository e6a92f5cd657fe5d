//! The `range` of a value, and those of a variant's tags.

#![allow(missing_docs, reason = "only the derive's output names these")]

use core::cmp::Ordering;
use core::fmt;

use crate::VersionRange;

/// One end of a range, packed into an `i128` so that it can be a const parameter: an integer of up to 65 bits as it
/// is, a float as its bits beside this flag, or one of the extremes for an open end.
const FLOAT: i128 = 1 << 100;

/// Packs an end, given as `x as i128` and `x as f64`, since the macro cannot know the type of `x`.
#[must_use]
#[allow(clippy::cast_precision_loss, reason = "a whole number rounds the same way in both arguments")]
pub const fn pack(int: i128, float: f64) -> i128 {
    if int as f64 == float && int.unsigned_abs() <= 1 << 64 { int } else { FLOAT | float.to_bits() as i128 }
}

/// What a range is compared with.
#[derive(Clone, Copy, Debug)]
pub enum Measure {
    Int(i128),
    F32(f32),
    F64(f64),
    Length(usize),
}

/// Prints as `1..=5`.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    pub low: i128,
    pub high: i128,
    pub is_inclusive: bool,
}

#[inline]
fn as_float(end: i128) -> Option<f64> {
    u64::try_from(end ^ FLOAT).ok().map(f64::from_bits)
}

impl Measure {
    /// `None` for NaN. Once it is inlined, `end` is a constant and one comparison is left.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[allow(
        clippy::cast_precision_loss,
        clippy::cast_possible_truncation,
        reason = "floats compare in their type"
    )]
    fn compare(self, end: i128) -> Option<Ordering> {
        match (self, as_float(end)) {
            (Self::Int(value), None) => Some(value.cmp(&end)),
            (Self::Int(value), Some(end)) => (value as f64).partial_cmp(&end),
            (Self::Length(len), None) => Some((len as i128).cmp(&end)),
            (Self::Length(len), Some(end)) => (len as f64).partial_cmp(&end),
            (Self::F32(value), float) => value.partial_cmp(&float.map_or(end as f32, |end| end as f32)),
            (Self::F64(value), float) => value.partial_cmp(&float.unwrap_or(end as f64)),
        }
    }
}

impl Bounds {
    /// Whether 0 is surely inside. An end that isn't a whole number isn't looked at, and gives `false`.
    #[must_use]
    pub const fn has_zero(self) -> bool {
        let is_whole = self.high < FLOAT || self.high == i128::MAX;
        self.low <= 0 && is_whole && (self.high > 0 || self.is_inclusive && self.high == 0)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn contains(self, measure: Measure) -> bool {
        let is_below = |order: Ordering| order.is_lt() || self.is_inclusive && order.is_eq();
        (self.low == i128::MIN || measure.compare(self.low).is_some_and(Ordering::is_ge))
            && (self.high == i128::MAX || measure.compare(self.high).is_some_and(is_below))
    }
}

impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let end = |end: i128, f: &mut fmt::Formatter<'_>| match (end, as_float(end)) {
            (i128::MIN | i128::MAX, _) => Ok(()),
            (_, Some(float)) => write!(f, "{float:?}"),
            (int, None) => write!(f, "{int}"),
        };
        end(self.low, f)?;
        f.write_str(if self.is_inclusive { "..=" } else { ".." })?;
        end(self.high, f)
    }
}

impl fmt::Display for Measure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Int(value) => write!(f, "the value {value}"),
            Self::F32(value) => write!(f, "the value {value:?}"),
            Self::F64(value) => write!(f, "the value {value:?}"),
            Self::Length(len) => write!(f, "the length {len}"),
        }
    }
}

/// The tags that a variant keeps. They print as `3 | 32..=34`.
pub(crate) struct TagRanges<'a>(pub(crate) &'a [(i128, i128, VersionRange)]);

impl fmt::Display for TagRanges<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, &(low, high, _)) in self.0.iter().enumerate() {
            f.write_str(if index == 0 { "" } else { " | " })?;
            if low == high {
                low.fmt(f)
            } else {
                Bounds { low, high, is_inclusive: high != i128::MAX }.fmt(f)
            }?;
        }
        Ok(())
    }
}
