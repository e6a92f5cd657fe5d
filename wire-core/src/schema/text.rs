//! Strings in UTF-16, and numbers that are written in digits.

use core::fmt;

use super::Number;
use crate::quote::Quoted;
use crate::{Error, ErrorKind, Result};

/// How a value is spelled as text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TextForm {
    /// A string, as a list of UTF-16 units.
    Utf16,
    /// An integer, as a string of ASCII digits.
    Digits(Digits),
}

/// How an integer is written in digits. It prints as `octal` or `4 hex digits`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Digits {
    /// 8, 10 or 16.
    pub radix: u8,
    /// Whether the letters of hex are written as capitals.
    pub is_upper: bool,
    /// The length that leading zeros fill it up to.
    pub width: usize,
    /// The values of the integer's type.
    pub(crate) range: Number,
}

/// The most characters that a number is written with.
pub(crate) const MAX_WIDTH: usize = 64;

impl Digits {
    /// Spells a number at the end of the buffer.
    #[inline]
    pub(crate) fn spell(self, number: i128, buffer: &mut [u8; MAX_WIDTH]) -> &str {
        let letters = if self.is_upper { b"0123456789ABCDEF" } else { b"0123456789abcdef" };
        let radix = u128::from(self.radix);
        let digits = number.unsigned_abs().checked_ilog(radix).unwrap_or(0) as usize + 1;
        let len = self.width.max(digits + usize::from(number < 0));
        let text = buffer.get_mut(MAX_WIDTH.saturating_sub(len)..).unwrap_or_default();
        let mut left = number.unsigned_abs();
        for slot in text.iter_mut().rev() {
            *slot = letters.get(usize::try_from(left % radix).unwrap_or(0)).copied().unwrap_or(b'0');
            left /= radix;
        }
        if let Some(sign) = text.first_mut().filter(|_| number < 0) {
            *sign = b'-';
        }
        str::from_utf8(text).unwrap_or_default()
    }

    /// Reads a number, which may have white space around it and any number of leading zeros.
    #[inline]
    pub(crate) fn parse(self, text: &[u8]) -> Result<i128> {
        let digits = str::from_utf8(text.trim_ascii()).ok();
        let number = digits.and_then(|digits| i128::from_str_radix(digits, self.radix.into()).ok());
        number.ok_or_else(|| {
            let message = format_args!("expected a number in {}, found {}", self.name(), Quoted::Bytes(text));
            Error::new(ErrorKind::Invalid, message)
        })
    }

    /// The most characters that a value of the integer's type takes.
    pub(crate) const fn longest(self) -> usize {
        let (min, max) = self.range.extremes();
        let magnitude = if min < 0 { min.unsigned_abs() } else { max.unsigned_abs() };
        let len = magnitude.ilog(self.radix as u128) as usize + 1 + self.range.signed as usize;
        if len > self.width { len } else { self.width }
    }

    fn name(self) -> &'static str {
        match (self.radix, self.is_upper) {
            (8, _) => "octal",
            (10, _) => "decimal",
            (_, false) => "hex",
            (_, true) => "upper-case hex",
        }
    }
}

impl fmt::Display for Digits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.width {
            0 => f.write_str(self.name()),
            width => write!(f, "{width} {} digits", self.name()),
        }
    }
}
