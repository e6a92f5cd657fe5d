//! The values that several keys share: forms, integers and version ranges.

use proc_macro2::Ident;
use syn::{Expr, ExprLit, ExprRepeat, ExprUnary, Lit, UnOp};

use super::forms::{Int, TEXTS, TagForm};
use super::item::{Item, Keyed, split};
use crate::errors::Errors;
use crate::tokens::text;

impl Int {
    pub(crate) fn from_value(item: &Item, errors: &mut Errors) -> Option<Self> {
        let form: Ident = item.unquoted(errors)?;
        let given = [("len", "length", "count"), ("sized", "size", "size")]
            .into_iter()
            .find(|(key, ..)| item.key == key);
        if let Some((key, what, other)) = given.filter(|_| !Self::is_like_a_form(&form)) {
            let fix = format!("to take the {what} from a field or a constant, write `{other} = {form}`");
            errors.on(&form, format!("`{key}` takes the form of a {what} prefix, such as `u16`; {fix}"));
            return None;
        }
        Self::parse(&form, if item.key == "as" { TEXTS } else { &[] }, errors)
    }
}

/// What is inside `oneof(..)`.
#[allow(clippy::large_enum_variant, reason = "an attribute holds one")]
pub(crate) enum OneOf {
    Tag(TagForm),
    From(Keyed<Expr>),
}

impl OneOf {
    pub(crate) fn parse(oneof: &Item, errors: &mut Errors) -> Option<Self> {
        let items = split(oneof.list(errors)?, errors);
        let is_known = |item: &Item| matches!(item.name().as_str(), "tag" | "from" | "in_turn");
        let is_stray = |&(index, item): &(usize, &Item)| index > 0 || !is_known(item);
        if let Some((_, stray)) = items.iter().enumerate().find(is_stray) {
            oneof.misused(&stray.key, errors);
            return None;
        }
        let item = items.first()?;
        if item.key == "from" {
            return item.unquoted(errors).map(|value| Self::From(Keyed { key: item.key.clone(), value }));
        }
        if item.key == "in_turn" {
            return item.flag(errors).map(|()| Self::Tag(TagForm::InTurn));
        }
        let mut unused = Errors::default();
        let form = match (item.value::<Ident>(&mut unused), item.value::<ExprRepeat>(&mut unused)) {
            (Some(form), _) if form == "string" => TagForm::Name,
            (Some(form), _) => TagForm::Int(Int::parse(&form, &["string"], errors)?),
            (None, Some(array)) if text(&array.expr) == "u8" => {
                let form = integer(&array.len).and_then(Int::of_bytes);
                if form.is_none() {
                    errors.on(
                        &array.len,
                        "a tag has 1 to 8 bytes, given as a number, as in `oneof(tag = [u8; 4])`",
                    );
                }
                TagForm::Int(form?)
            }
            (None, _) => {
                oneof.misused(&item.key, errors);
                return None;
            }
        };
        Some(Self::Tag(form))
    }
}

/// Reports a `|` outside parentheses in the value of a key that has no alternatives, where it would read as one.
pub(super) fn refuse_alternatives(item: &Item, errors: &mut Errors) {
    if let Some([_, _, ..]) = item.alternatives().as_deref() {
        let fix = "for a bitwise or, put it in parentheses";
        errors.on(
            &item.key,
            format!("`{}` takes one value, and `|` looks like a choice of several; {fix}", item.key),
        );
    }
}

/// The bytes of a literal such as `b"IHDR"`.
pub(crate) fn byte_string(expr: &Expr) -> Option<Vec<u8>> {
    match expr {
        Expr::Lit(ExprLit { lit: Lit::ByteStr(bytes), .. }) => Some(bytes.value()),
        Expr::Group(group) => byte_string(&group.expr),
        _ => None,
    }
}

/// Bytes as one number, high byte first.
pub(crate) fn number_of(bytes: impl IntoIterator<Item = u8>) -> i128 {
    bytes.into_iter().fold(0, |number, byte| number << 8 | i128::from(byte))
}

/// The value of a key that takes a `usize` of at least 1.
pub(super) fn positive(item: &Item, errors: &mut Errors) -> Option<Expr> {
    let value = item.unquoted(errors)?;
    check_positive(item, &value, errors);
    Some(value)
}

pub(super) fn check_positive(item: &Item, value: &Expr, errors: &mut Errors) {
    if integer(value).is_some_and(|number| number < 1) {
        errors.on(value, format!("`{}` must be at least 1", item.key));
    }
}

/// The value of a key that takes a literal from 1 to `max`.
pub(super) fn number_up_to(max: u32, item: &Item, errors: &mut Errors) -> Option<u32> {
    let value = item.unquoted(errors)?;
    let number = integer(&value).and_then(|it| u32::try_from(it).ok()).filter(|it| (1..=max).contains(it));
    if number.is_none() {
        item.misused(value, errors);
    }
    number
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
            if text(version).starts_with("\"|") {
                // This reports the quotes, in which deku has its closures.
                return item.unquoted::<Expr>(errors).is_some();
            }
            if text(version).starts_with('|') {
                let fix = "`until = |item| ..` goes on a field that is a list";
                errors.on(version, format!("here `{}` takes a version, not a closure; {fix}", item.key));
                return false;
            }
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
