//! The forms of numbers, and their bytes where the form is a value and not a type.

use core::fmt;

use crate::{Reader, Result, Writer};

/// The width, sign and byte form of a number. It prints as `u8`, `i32be`, `varuint32` or `4 bits`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Number {
    /// The width in bits.
    pub bits: u32,
    /// Whether it can be negative.
    pub signed: bool,
    /// How its bytes are laid out.
    pub form: NumberForm,
    pub(crate) as_length: Option<&'static LengthRules>,
    /// Whether its byte order is still to be taken from the type around it. No finished schema has such a number.
    pub(crate) is_open: bool,
}

/// How a number's bytes are laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NumberForm {
    /// Fixed width, low byte first.
    LittleEndian,
    /// Fixed width, high byte first.
    BigEndian,
    /// LEB128, after zigzag if signed.
    Variable,
    /// LEB128 of a signed number's bits, with no zigzag.
    TwosComplement,
    /// A bit field, in a run that fills each byte from its high bit.
    HighBitsFirst,
    /// A bit field, in a run that fills each byte from its low bit.
    LowBitsFirst,
    /// A tag that is a few bytes, such as `b"IHDR"`. Its number is those bytes, high byte first.
    Bytes,
    /// A length that only its own codec knows.
    Custom,
    /// A bit field whose first eight bits are its low byte, in a run that fills each byte from its high bit.
    BitsLowByteFirst,
}

/// What sets a length apart from a plain number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LengthRules {
    pub(crate) plus: i64,
    pub(crate) max: usize,
    pub(crate) codec: Option<LengthHooks>,
}

/// The codec of a [`NumberForm::Custom`].
#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(feature = "inspect"), allow(dead_code))]
pub(crate) struct LengthHooks {
    pub(crate) type_name: fn() -> &'static str,
    pub(crate) read: fn(&mut Reader<'_>) -> Result<usize>,
    pub(crate) write: fn(&usize, &mut Writer<'_>) -> Result<()>,
}

impl PartialEq for LengthHooks {
    fn eq(&self, other: &Self) -> bool {
        (self.type_name)() == (other.type_name)()
    }
}

impl Eq for LengthHooks {}

impl LengthRules {
    pub(crate) const PLAIN: Self = Self { plus: 0, max: usize::MAX, codec: None };
}

impl Number {
    pub(crate) const BYTE: Self = Self::new(8, false, NumberForm::LittleEndian);

    pub(crate) const fn new(bits: u32, signed: bool, form: NumberForm) -> Self {
        Self { bits, signed, form, as_length: None, is_open: false }
    }

    /// How much more than the length is written, if it is a length.
    #[must_use]
    pub const fn plus(self) -> i64 {
        self.rules().plus
    }

    pub(crate) const fn rules(self) -> &'static LengthRules {
        if let Some(rules) = self.as_length { rules } else { &LengthRules::PLAIN }
    }

    #[cfg(feature = "inspect")]
    pub(crate) const fn is_bit_field(self) -> bool {
        matches!(
            self.form,
            NumberForm::HighBitsFirst | NumberForm::LowBitsFirst | NumberForm::BitsLowByteFirst
        )
    }

    pub(crate) const fn is_varint(self) -> bool {
        matches!(self.form, NumberForm::Variable | NumberForm::TwosComplement)
    }

    /// The least and the greatest value. A `u128` has more than an `i128` can say.
    #[inline]
    pub(crate) const fn extremes(self) -> (i128, i128) {
        let spare = 128 - self.bits;
        if self.signed {
            (i128::MIN >> spare, i128::MAX >> spare)
        } else {
            (0, i128::MAX >> spare.saturating_sub(1))
        }
    }

    #[inline]
    pub(crate) const fn holds(self, value: i128) -> bool {
        let (min, max) = self.extremes();
        min <= value && value <= max
    }

    /// The bytes of a value, if it fits and the form has bytes of its own.
    #[inline]
    pub(crate) const fn bytes_of(self, value: i128) -> Option<Short> {
        if !self.holds(value) {
            return None;
        }
        let (bits, width) = (value.cast_unsigned(), self.bits as usize / 8);
        Some(match self.form {
            NumberForm::LittleEndian => Short::new(bits, width),
            NumberForm::BigEndian | NumberForm::Bytes => {
                Short::new(bits.swap_bytes() >> (128 - self.bits), width)
            }
            NumberForm::Variable if self.signed => Short::leb128((value << 1 ^ value >> 127).cast_unsigned()),
            NumberForm::Variable | NumberForm::TwosComplement => {
                Short::leb128(bits & u128::MAX >> (128 - self.bits))
            }
            NumberForm::HighBitsFirst
            | NumberForm::LowBitsFirst
            | NumberForm::BitsLowByteFirst
            | NumberForm::Custom => return None,
        })
    }

    /// As [`bytes_of`](Self::bytes_of), if the value takes the fewest bytes that any can. It is quicker for a varint.
    #[inline]
    pub(crate) const fn shortest_bytes_of(self, value: i128) -> Option<Short> {
        match (self.form, self.signed, value) {
            (NumberForm::Variable, true, 0..0x40) => Some(Short::new(value.cast_unsigned() << 1, 1)),
            (NumberForm::Variable, true, _) => None,
            (NumberForm::Variable | NumberForm::TwosComplement, _, 0..0x80) => {
                Some(Short::new(value.cast_unsigned(), 1))
            }
            (NumberForm::Variable | NumberForm::TwosComplement, ..) => None,
            _ => self.bytes_of(value),
        }
    }

    /// Prints a tag of this form as it was written.
    pub(crate) fn show(self, tag: i128) -> impl fmt::Display {
        ShownTag(self.bytes_of(tag).filter(|_| self.form == NumberForm::Bytes), tag)
    }
}

struct ShownTag(Option<Short>, i128);

impl fmt::Display for ShownTag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some(bytes) => write!(f, "b\"{}\"", bytes.as_slice().escape_ascii()),
            None => self.1.fmt(f),
        }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (bits, letter, rules) = (self.bits, if self.signed { 'i' } else { 'u' }, self.rules());
        let (sign, plural) = (if self.signed { "signed " } else { "" }, if bits == 1 { "" } else { "s" });
        match self.form {
            NumberForm::LittleEndian => write!(f, "{letter}{bits}"),
            NumberForm::BigEndian => write!(f, "{letter}{bits}be"),
            NumberForm::Variable if self.signed => write!(f, "varint{bits}"),
            NumberForm::Variable => write!(f, "varuint{bits}"),
            NumberForm::TwosComplement => write!(f, "varuint{bits}_signed"),
            NumberForm::HighBitsFirst => write!(f, "{bits} {sign}bit{plural}"),
            NumberForm::LowBitsFirst => write!(f, "{bits} {sign}bit{plural} (low first)"),
            NumberForm::BitsLowByteFirst => write!(f, "{bits} {sign}bit{plural} (low byte first)"),
            NumberForm::Bytes => write!(f, "[u8; {}]", bits / 8),
            NumberForm::Custom => {
                let path = rules.codec.map_or("", |codec| (codec.type_name)());
                f.write_str(path.split('<').next().and_then(|path| path.rsplit(':').next()).unwrap_or(path))
            }
        }?;
        if rules.plus != 0 {
            write!(f, " plus {}", rules.plus)?;
        }
        if rules.max != usize::MAX {
            write!(f, " up to {}", rules.max)?;
        }
        Ok(())
    }
}

/// Up to 16 bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Short {
    bytes: [u8; 16],
    len: u8,
}

impl Short {
    /// The low `len` bytes of `bits`.
    #[inline]
    #[allow(clippy::cast_possible_truncation, reason = "the length is capped first")]
    pub(crate) const fn new(bits: u128, len: usize) -> Self {
        Self { bytes: bits.to_le_bytes(), len: if len < 16 { len as u8 } else { 16 } }
    }

    /// `value` has at most 64 bits.
    #[inline]
    const fn leb128(mut value: u128) -> Self {
        let (mut bits, mut len) = (0, 0);
        while value >= 0x80 {
            bits |= (value & 0x7f | 0x80) << (8 * len);
            (value, len) = (value >> 7, len + 1);
        }
        Self::new(bits | value << (8 * len), len + 1)
    }

    #[inline]
    pub(crate) const fn len(&self) -> usize {
        self.len as usize
    }

    #[inline]
    pub(crate) const fn as_slice(&self) -> &[u8] {
        self.bytes.split_at(self.len()).0
    }
}
