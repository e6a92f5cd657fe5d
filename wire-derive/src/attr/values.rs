//! The values that several keys share: integer forms, version ranges and constants.

use proc_macro2::{Ident, TokenStream};
use syn::parse::{ParseStream, Parser};
use syn::{Expr, ExprLit, ExprUnary, Lit, LitByteStr, LitStr, Token, UnOp};

use super::encoding::Encoding;
use super::item::{Item, Keyed, split};
use crate::errors::{Errors, closest};

/// The form of a tag, a length or an `as`.
#[derive(Clone, Copy)]
pub(crate) struct Int {
    pub(crate) name: &'static str,
    pub(crate) bits: u32,
    pub(crate) signed: bool,
    pub(crate) form: Form,
}

#[derive(Clone, Copy)]
pub(crate) enum Form {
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
                _ if name.starts_with("var") => Form::Variable,
                _ if name.ends_with("be") => Form::Be,
                _ => Form::Le,
            },
        })
    }

    pub(crate) fn from_value(item: &Item, errors: &mut Errors) -> Option<Self> {
        Self::parse(&item.unquoted(errors)?, None, errors)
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

impl TagForm {
    /// Parses `oneof(tag = ..)`.
    pub(crate) fn parse(oneof: &Item, errors: &mut Errors) -> Option<Self> {
        let items = split(oneof.list(errors)?, errors);
        if let Some(stray) = items.iter().enumerate().find(|(index, item)| *index > 0 || item.key != "tag") {
            oneof.misused(&stray.1.key, errors);
            return None;
        }
        let tag = items.first()?;
        let mut unused = Errors::default();
        let Some(form) = tag.value::<Ident>(&mut unused) else {
            oneof.misused(&tag.key, errors);
            return None;
        };
        if form == "string" {
            Some(Self::Name)
        } else {
            Int::parse(&form, Some("string"), errors).map(Self::Int)
        }
    }
}

/// The value of an integer literal, with or without a minus.
pub(crate) fn integer(expr: &Expr) -> Option<i128> {
    match expr {
        Expr::Lit(ExprLit { lit: Lit::Int(int), .. }) => int.base10_parse().ok(),
        Expr::Lit(ExprLit { lit: Lit::Byte(byte), .. }) => Some(byte.value().into()),
        Expr::Unary(ExprUnary { op: UnOp::Neg(_), expr, .. }) => integer(expr)?.checked_neg(),
        Expr::Group(group) => integer(&group.expr),
        _ => None,
    }
}

/// `since` and `until`.
#[derive(Default)]
pub(crate) struct Range {
    pub(crate) since: Option<Keyed<Expr>>,
    pub(crate) until: Option<Keyed<Expr>>,
}

impl Range {
    /// Takes the item if it is `since` or `until`.
    pub(crate) fn accept(&mut self, item: &Item, errors: &mut Errors) -> bool {
        let slot = match item.name().as_str() {
            "since" => &mut self.since,
            "until" => &mut self.until,
            _ => return false,
        };
        let version = item.value::<Expr>(errors).filter(|version| {
            let is_literal = matches!(version, Expr::Lit(_) | Expr::Unary(_));
            let is_valid =
                !is_literal || integer(version).is_some_and(|number| u32::try_from(number).is_ok());
            if !is_valid {
                errors.on(
                    version,
                    "a version is a whole number such as `2168`, or a `Version` such as `Version::new(2168).with_revision(1)`",
                );
            }
            is_valid
        });
        item.store(slot, version, errors);
        true
    }

    /// A key to point to, unless the range is every version.
    pub(crate) fn key(&self) -> Option<&Ident> {
        self.since.as_ref().or(self.until.as_ref()).map(|bound| &bound.key)
    }

    /// The range as numbers, if it is written in literals.
    pub(crate) fn literal(&self) -> Option<std::ops::Range<i128>> {
        let bound = |bound: &Option<Keyed<Expr>>, open| {
            bound.as_ref().map_or(Some(open), |bound| integer(&bound.value))
        };
        Some(bound(&self.since, 0)?..bound(&self.until, i128::MAX)?)
    }

    /// Whether both ranges are literals, and share a version.
    pub(crate) fn is_known_to_overlap(&self, other: &Self) -> bool {
        self.literal().zip(other.literal()).is_some_and(|(a, b)| a.start.max(b.start) < a.end.min(b.end))
    }

    /// Whether both ranges are literals that have versions, and share none.
    pub(crate) fn is_known_to_exclude(&self, other: &Self) -> bool {
        let has_versions = |range: &Self| range.is_known_to_overlap(range);
        has_versions(self) && has_versions(other) && !self.is_known_to_overlap(other)
    }
}

/// `magic(LIT [, ENC] [, RANGE])`.
pub(crate) struct Magic {
    pub(crate) key: Ident,
    pub(crate) value: MagicValue,
    pub(crate) encoding: Encoding,
    pub(crate) range: Range,
}

pub(crate) enum MagicValue {
    /// The literal, and the type that its suffix names.
    Int(Box<Expr>, Ident),
    Name(LitStr),
    Bytes(LitByteStr),
}

impl Magic {
    pub(crate) fn parse(item: &Item, errors: &mut Errors) -> Option<Self> {
        let parser = |input: ParseStream<'_>| {
            let literal: Lit = input.parse()?;
            if !input.is_empty() {
                input.parse::<Token![,]>()?;
            }
            Ok((literal, input.parse::<TokenStream>()?))
        };
        let list = item.list(errors)?;
        let (literal, rest) = parser.parse2(list.clone()).map_err(|_| item.misused(list, errors)).ok()?;
        let (range, encoding) = Encoding::parse_ranged(rest, errors);
        let int = |ty: &str| MagicValue::Int(syn::parse_quote!(#literal), Ident::new(ty, literal.span()));
        let value = match &literal {
            Lit::Int(number) if INTS.iter().take(8).any(|ty| *ty == number.suffix()) => int(number.suffix()),
            Lit::Int(number) => {
                let digits = number.to_string();
                let digits = digits.strip_suffix(number.suffix()).unwrap_or(&digits);
                errors.on(
                    number,
                    format!("the constant needs a width from `u8` to `i64`, as in `magic({digits}u32)`"),
                );
                return None;
            }
            Lit::Byte(_) => int("u8"),
            Lit::Str(name) => MagicValue::Name(name.clone()),
            Lit::ByteStr(bytes) => MagicValue::Bytes(bytes.clone()),
            other => {
                item.misused(other, errors);
                return None;
            }
        };
        let (allowed, fix): (&[&str], _) = match &value {
            MagicValue::Int(..) => {
                (&["le", "be", "varuint", "varint"], "a number takes `le`, `be`, `varuint` or `varint`")
            }
            MagicValue::Name(_) => (&["len"], "a string takes only `len`"),
            MagicValue::Bytes(_) => (&[], "bytes are written as they are"),
        };
        for key in encoding.keys().filter(|key| !allowed.iter().any(|allowed| key == allowed)) {
            errors.on(key, format!("`{key}` doesn't fit this constant: {fix}"));
        }
        Some(Self { key: item.key.clone(), value, encoding, range })
    }
}
