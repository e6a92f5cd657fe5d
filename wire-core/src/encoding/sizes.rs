//! How few and how many bytes the values of a type take, as constants.

#![allow(clippy::panic, reason = "each is meant to run in the compiler")]

use crate::Decode;
use crate::schema::{Length, Number, NumberForm};

/// The fewest and the most bits that a value takes as the encoder writes it.
#[derive(Clone, Copy, Debug)]
pub struct Sizes {
    least: u128,
    /// `None` if there is no bound.
    most: Option<u128>,
}

#[allow(missing_docs, reason = "only the derive's output names these")]
impl Sizes {
    pub const NOTHING: Self = Self::bits(0);
    pub const ANY: Self = Self { least: 0, most: None };

    pub(crate) const fn bits(bits: u32) -> Self {
        Self { least: bits as u128, most: Some(bits as u128) }
    }

    #[must_use]
    pub const fn bytes(len: usize) -> Self {
        Self::bits(8).times(len, len)
    }

    #[must_use]
    pub const fn up_to_bytes(len: usize) -> Self {
        Self::bytes(len).or(Self::NOTHING)
    }

    /// Those of a codec that says only the least, and whether that is all that it ever takes.
    #[must_use]
    pub const fn of(min_size: usize, is_fixed: bool) -> Self {
        Self::bytes(min_size).then(if is_fixed { Self::NOTHING } else { Self::ANY })
    }

    /// Those of a number that is at most `max`, or any number if that is `usize::MAX`.
    pub(crate) const fn number(form: Number, max: usize) -> Self {
        let plus = form.plus().unsigned_abs() as u128;
        let bits = if max == usize::MAX {
            form.bits
        } else {
            ((max as u128 + plus) | 1).ilog2() + 1 + form.signed as u32
        };
        match form.form {
            NumberForm::Custom => Self::bytes(1).or(Self::bytes(16)),
            _ if form.is_varint() && bits < form.bits => Self::bytes(1).or(Self::bits(bits.div_ceil(7) * 8)),
            _ if form.is_varint() => Self::bytes(1).or(Self::bits(form.bits.div_ceil(7) * 8)),
            _ => Self::bits(form.bits),
        }
    }

    /// Those of a string or a list whose items have these, with a length of at most `max`.
    pub(crate) const fn counted(self, length: Length, max: usize) -> Self {
        match length {
            Length::Prefix(form) => {
                let max = longest(form, max);
                Self::number(form, max).then(self.times(0, max))
            }
            Length::Fixed(len) => self.times(len, len),
            _ => self.times(0, max),
        }
    }

    /// With the size in front.
    pub(crate) const fn behind(self, size: Number) -> Self {
        let inside = self.at_most(longest(size, usize::MAX));
        Self::number(size, inside.most_bytes()).then(inside)
    }

    /// Those of one value and then another.
    #[must_use]
    pub const fn then(self, next: Self) -> Self {
        let most = if let (Some(a), Some(b)) = (self.most, next.most) { a.checked_add(b) } else { None };
        Self { least: self.least.saturating_add(next.least), most }
    }

    /// Those of one value or else another.
    #[must_use]
    pub const fn or(self, other: Self) -> Self {
        let most = match (self.most, other.most) {
            (Some(a), Some(b)) => Some(if a > b { a } else { b }),
            _ => None,
        };
        Self { least: if self.least < other.least { self.least } else { other.least }, most }
    }

    /// Those of `fewest` to `most` values. `usize::MAX` stands for any number.
    pub(crate) const fn times(self, fewest: usize, most: usize) -> Self {
        let most = match self.most {
            Some(bits) if most < usize::MAX => bits.checked_mul(most as u128),
            _ => None,
        };
        Self { least: self.least.saturating_mul(fewest as u128), most }
    }

    /// With zeros up to a multiple of `align` bytes.
    #[must_use]
    pub const fn aligned(self, align: usize) -> Self {
        let unit = 8 * align as u128;
        let most = if let Some(most) = self.most { most.checked_next_multiple_of(unit) } else { None };
        Self { least: self.least.div_ceil(unit).saturating_mul(unit), most }
    }

    /// With no more than `max` bytes.
    pub(crate) const fn at_most(self, max: usize) -> Self {
        match (self.most, Self::bytes(max).most) {
            (Some(own), Some(limit)) if own <= limit => self,
            (_, most) if max < usize::MAX => Self { most, ..self },
            _ => self,
        }
    }

    /// The most bytes, or `usize::MAX` if there is no bound.
    #[allow(clippy::cast_possible_truncation, reason = "the number is compared first")]
    pub(crate) const fn most_bytes(self) -> usize {
        match self.most {
            Some(bits) if bits.div_ceil(8) < usize::MAX as u128 => bits.div_ceil(8) as usize,
            _ => usize::MAX,
        }
    }
}

/// The greatest length that a form can say, up to `max`.
#[allow(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "the number is compared first")]
const fn longest(form: Number, max: usize) -> usize {
    let own = form.extremes().1 - form.plus() as i128;
    let max = if form.rules().max < max { form.rules().max } else { max };
    if 0 <= own && own < max as i128 { own as usize } else { max }
}

/// How many bytes every value of a type takes. As a constant, it can size an array.
///
/// ```
/// use wire_core::{Config, Wire, fixed_size};
///
/// #[derive(Wire)]
/// struct Header(u8, #[wire(as = u24)] u32);
///
/// let mut buffer = [0; fixed_size::<Header>()];
/// assert_eq!(Config::new().encode_to_slice(&Header(1, 2), &mut buffer)?, 4);
/// # Ok::<(), wire_core::Error>(())
/// ```
///
/// A program that asks this of a type whose values differ in size doesn't compile.
#[must_use]
pub const fn fixed_size<'de, T: Decode<'de>>() -> usize {
    const { fixed_bits::<T>().div_ceil(8) }
}

/// As [`fixed_size`] in bits, without the zeros that fill the last byte of a type with `bits`.
#[must_use]
#[allow(clippy::cast_possible_truncation, reason = "the number is compared first")]
pub const fn fixed_bits<'de, T: Decode<'de>>() -> usize {
    const {
        match T::__BITS {
            Sizes { least, most: Some(most) } if least == most && most <= usize::MAX as u128 => most as usize,
            _ => panic!("the values of this type differ in size; for the greatest, use `max_size`"),
        }
    }
}

/// A size in bytes that no value of a type exceeds, at any version. As a constant, it can size an array.
///
/// ```
/// use wire_core::{Wire, max_size};
///
/// #[derive(Wire)]
/// struct Name(#[wire(varuint)] u32, #[wire(max = 16)] String);
///
/// assert_eq!([0u8; max_size::<Name>()].len(), 5 + 1 + 16);
/// ```
///
/// A string or a list is bounded by its `max` or by the form of its length. A program that asks this of a type with no
/// bound doesn't compile. That is one with an offset, a box, a map, a hand-written codec, or a `count`, a `rest` or a
/// `terminator` that has no `max`.
#[must_use]
pub const fn max_size<'de, T: Decode<'de>>() -> usize {
    const {
        match T::__BITS.most_bytes() {
            usize::MAX => panic!("the size of this type has no bound; give its strings and lists a `max`"),
            bytes => bytes,
        }
    }
}
