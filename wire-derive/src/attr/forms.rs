//! The forms that an integer or a tag can have on the wire.

use proc_macro2::Ident;

use crate::errors::{Errors, closest};

/// The form of a tag, a length or an `as`.
#[derive(Clone, Copy)]
pub(crate) struct Int {
    pub(crate) name: &'static str,
    pub(crate) bits: u32,
    pub(crate) signed: bool,
    pub(crate) form: NumberForm,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum NumberForm {
    /// In the byte order of its type.
    Fixed,
    Le,
    Be,
    Variable,
    TwosComplement,
    /// A tag of `[u8; N]`.
    Bytes,
}

#[rustfmt::skip]
pub(super) const INTS: &[&str] = &[
    "u8", "u16", "u32", "u64", "i8", "i16", "i32", "i64",
    "u16be", "u32be", "u64be", "i16be", "i32be", "i64be", "u16le", "u32le", "u64le", "i16le", "i32le", "i64le",
    "u24", "u40", "u48", "u56", "i24", "i40", "i48", "i56",
    "u24be", "u40be", "u48be", "u56be", "i24be", "i40be", "i48be", "i56be",
    "u24le", "u40le", "u48le", "u56le", "i24le", "i40le", "i48le", "i56le",
    "varuint", "varint", "varuint64", "varint64", "varuint_signed", "varuint64_signed",
];

/// The other values of `as`.
pub(super) const TEXTS: &[&str] = &["utf16", "utf16le", "utf16be", "octal", "decimal", "hex", "upper_hex"];

const BYTES: [&str; 8] =
    ["[u8; 1]", "[u8; 2]", "[u8; 3]", "[u8; 4]", "[u8; 5]", "[u8; 6]", "[u8; 7]", "[u8; 8]"];

impl Int {
    /// `extra` has the other words that the caller accepts, for the error.
    pub(crate) fn parse(ident: &Ident, extra: &[&'static str], errors: &mut Errors) -> Option<Self> {
        let Some(&name) = INTS.iter().find(|name| ident == name) else {
            let word = ident.to_string();
            let is_other_type = matches!(word.as_str(), "f32" | "f64" | "u128" | "i128");
            let byte = ["u8", "i8"].into_iter().find(|byte| word.starts_with(byte));
            let meant = byte.or_else(|| closest(&word, INTS.iter().chain(extra).copied()));
            let message = match meant.filter(|_| !is_other_type) {
                Some(meant) => format!("unknown form `{ident}`; did you mean `{meant}`?"),
                None => format!(
                    "unknown form `{ident}`; expected u8 to u64, i8 to i64, one of those with `be` or `le` after it, {}\
                     varuint, varint, varuint64, varint64, varuint_signed or varuint64_signed",
                    extra.iter().map(|extra| format!("{extra}, ")).collect::<String>()
                ),
            };
            errors.on(ident, message);
            return None;
        };
        let form = match name {
            _ if name.ends_with("_signed") => NumberForm::TwosComplement,
            _ if name.starts_with("var") => NumberForm::Variable,
            _ if name.ends_with("be") => NumberForm::Be,
            _ if name.ends_with("le") || matches!(name, "u8" | "i8") => NumberForm::Le,
            _ => NumberForm::Fixed,
        };
        Some(Self {
            name,
            bits: name.trim_matches(|char: char| !char.is_ascii_digit()).parse().unwrap_or(32),
            signed: name.trim_start_matches("var").starts_with('i') || form == NumberForm::TwosComplement,
            form,
        })
    }

    /// The form of a tag that is so many bytes, if it can be.
    pub(super) fn of_bytes(len: i128) -> Option<Self> {
        let (bits, name) =
            (u32::try_from(len).ok()?.checked_mul(8)?, BYTES.get(usize::try_from(len - 1).ok()?)?);
        Some(Self { name, bits, signed: false, form: NumberForm::Bytes })
    }

    /// Whether a word is a form, or a likely slip for one.
    pub(super) fn is_like_a_form(ident: &Ident) -> bool {
        let word = ident.to_string();
        let has_width =
            word.starts_with(['u', 'i', 'f']) && word.contains(|char: char| char.is_ascii_digit());
        has_width
            || matches!(word.as_str(), "usize" | "isize")
            || closest(&word, INTS.iter().copied()).is_some()
    }

    pub(crate) fn is_varint(self) -> bool {
        matches!(self.form, NumberForm::Variable | NumberForm::TwosComplement)
    }

    pub(crate) fn values(self) -> std::ops::RangeInclusive<i128> {
        if self.signed {
            -(1 << (self.bits - 1))..=(1 << (self.bits - 1)) - 1
        } else {
            0..=(1 << self.bits) - 1
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) enum TagForm {
    Int(Int),
    Name,
    /// No tag. Each variant has its place in the enum as a number, which is never written.
    InTurn,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum TagKind {
    Number,
    Name,
}

impl TagForm {
    pub(crate) fn kind(self) -> TagKind {
        match self {
            Self::Int(_) | Self::InTurn => TagKind::Number,
            Self::Name => TagKind::Name,
        }
    }

    /// The length of the tags, if they are byte strings.
    pub(crate) fn byte_len(self) -> Option<u32> {
        if let Self::Int(Int { bits, form: NumberForm::Bytes, .. }) = self { Some(bits / 8) } else { None }
    }
}
