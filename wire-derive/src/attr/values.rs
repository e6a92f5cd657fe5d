//! The values that several keys share: forms, integers and version ranges.

use proc_macro2::Ident;
use syn::{Expr, ExprLit, ExprUnary, Lit, UnOp};

use super::forms::{Int, TagForm};
use super::item::{Item, Keyed, split};
use crate::errors::Errors;

impl Int {
    pub(crate) fn from_value(item: &Item, errors: &mut Errors) -> Option<Self> {
        let form: Ident = item.unquoted(errors)?;
        if item.key == "len" && !Self::is_like_a_form(&form) {
            let fix = format!("to take the length from a field or a constant, write `count = {form}`");
            errors.on(&form, format!("`len` takes the form of a length prefix, such as `u16`; {fix}"));
            return None;
        }
        Self::parse(&form, None, errors)
    }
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
