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

#[derive(Clone, Copy)]
pub(crate) enum NumberForm {
    Le,
    Be,
    Variable,
}

pub(super) const INTS: &[&str] = &[
    "u8",
    "u16",
    "u32",
    "u64",
    "i8",
    "i16",
    "i32",
    "i64",
    "u16be",
    "u32be",
    "u64be",
    "i16be",
    "i32be",
    "i64be",
    "varuint",
    "varint",
    "varuint64",
    "varint64",
];

impl Int {
    /// `extra` is another word that the caller accepts, for the error.
    pub(crate) fn parse(ident: &Ident, extra: Option<&'static str>, errors: &mut Errors) -> Option<Self> {
        let Some(&name) = INTS.iter().find(|name| ident == name) else {
            let word = ident.to_string();
            let is_other_type = matches!(word.as_str(), "f32" | "f64" | "u128" | "i128");
            let meant = closest(word.strip_suffix("le").unwrap_or(&word), INTS.iter().copied().chain(extra));
            let message = match meant.filter(|_| !is_other_type) {
                Some(meant) => format!("unknown form `{ident}`; did you mean `{meant}`?"),
                None => format!(
                    "unknown form `{ident}`; expected u8 to u64, i8 to i64, one of those with `be` after it, {}\
                     varuint, varint, varuint64 or varint64",
                    extra.map(|extra| format!("{extra}, ")).unwrap_or_default()
                ),
            };
            errors.on(ident, message);
            return None;
        };
        Some(Self {
            name,
            bits: name.trim_matches(char::is_alphabetic).parse().unwrap_or(32),
            signed: name.trim_start_matches("var").starts_with('i'),
            form: match name {
                _ if name.starts_with("var") => NumberForm::Variable,
                _ if name.ends_with("be") => NumberForm::Be,
                _ => NumberForm::Le,
            },
        })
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
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum TagKind {
    Number,
    Name,
}

impl TagForm {
    pub(crate) fn kind(self) -> TagKind {
        match self {
            Self::Int(_) => TagKind::Number,
            Self::Name => TagKind::Name,
        }
    }
}
