//! How the target of an offset is found.

use super::Number;

/// Where a value lies that isn't among the fields around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Target {
    /// Where its offset comes from.
    pub offset: Offset,
    /// The encoder puts it at a multiple of this. A decoder takes it anywhere.
    pub align: usize,
    /// The encoder puts it after the targets of lower groups. It is 0 if the target names no group.
    pub group: u8,
}

/// Where an offset comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Offset {
    /// From earlier fields, by an `at` expression.
    #[non_exhaustive]
    Given {
        /// Whether the encoder chooses it. Otherwise the value keeps it by hand.
        is_computed: bool,
        /// The offset that means no value, if the field is an `Option`.
        null: Option<usize>,
    },
    /// From a number in the field's place.
    #[non_exhaustive]
    Pointer {
        /// The form of that number.
        form: Number,
        /// Whether it counts from its own first byte.
        is_relative: bool,
    },
}

impl Target {
    pub(crate) const fn new(offset: Offset, align: usize, group: u8) -> Self {
        Self { offset, align: if align == 0 { 1 } else { align }, group }
    }
}
