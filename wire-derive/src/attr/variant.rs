//! The keys on a variant.

use std::rc::Rc;

use proc_macro2::{Ident, Literal};
use syn::{Expr, ExprLit, ExprRange, Lit};

use super::forms::TagKind;
use super::item::{Item, Keyed, wire_attributes};
use super::keys::{Place, reject};
use super::magic::Magic;
use super::prefix::Prefix;
use super::values::{Range, byte_string, integer, number_of};
use crate::errors::Errors;
use crate::tokens::ungrouped_expr;

#[derive(Default)]
pub(crate) struct VariantAttrs {
    pub(crate) tags: Vec<Tag>,
    /// Ranges and alternatives, which `tags` leaves out. The variant's first field keeps the one that it has.
    pub(crate) tag_ranges: Vec<Tag>,
    pub(crate) sized: Option<Keyed<Prefix>>,
    pub(crate) when: Option<Keyed<Expr>>,
    pub(crate) other: Option<Keyed<TagKind>>,
    pub(crate) magic: Vec<Magic>,
    /// A range that stands in an attribute with no tag, and so holds for every tag.
    pub(crate) range: Rc<Range>,
    /// Whether all of it parsed.
    pub(crate) is_sound: bool,
}

pub(crate) struct Tag {
    pub(crate) expr: Expr,
    pub(crate) kind: TagKind,
    /// Whether it is the variant's discriminant, whose type is the enum's `repr`.
    pub(crate) is_discriminant: bool,
    pub(crate) range: Rc<Range>,
}

impl Tag {
    /// A literal shows its kind. Any other expression is of the enum's own kind.
    fn new(expr: Expr, own_kind: TagKind, range: Rc<Range>) -> Self {
        let mut tag = Self { expr, kind: own_kind, is_discriminant: false, range };
        if tag.name().is_some() {
            tag.kind = TagKind::Name;
        } else if tag.number().is_some() || tag.bounds().is_some() {
            tag.kind = TagKind::Number;
        }
        tag
    }

    /// The name, if it is a literal.
    pub(crate) fn name(&self) -> Option<String> {
        let expr = ungrouped_expr(&self.expr);
        if let Expr::Lit(ExprLit { lit: Lit::Str(name), .. }) = expr { Some(name.value()) } else { None }
    }

    /// The number, if it is a literal. That of a byte string is its bytes, high byte first.
    pub(crate) fn number(&self) -> Option<i128> {
        integer(&self.expr)
            .or_else(|| byte_string(&self.expr).map(|bytes| number_of(bytes.into_iter().take(8))))
    }

    pub(crate) fn bounds(&self) -> Option<&ExprRange> {
        if let Expr::Range(range) = ungrouped_expr(&self.expr) { Some(range) } else { None }
    }

    pub(crate) fn is_literal(&self) -> bool {
        self.name().is_some() || self.number().is_some()
    }
}

impl VariantAttrs {
    pub(crate) fn parse(variant: &syn::Variant, own_kind: TagKind, errors: &mut Errors) -> Self {
        let mut parsed = Self::default();
        parsed.is_sound = errors.none_in(|errors| {
            let mut groups = Vec::new();
            for items in wire_attributes(&variant.attrs, errors) {
                parsed.accept(&items, own_kind, &mut groups, errors);
            }
            parsed.assign_ranges(groups, variant, own_kind, errors);
        });
        parsed
    }

    /// Gives a variant that is tried in turn its `place` as its number.
    pub(crate) fn take_turn(&mut self, place: usize, errors: &mut Errors) {
        const FIX: &str = "variants that are tried in turn have no tags";
        for tag in self.tags.drain(..).chain(self.tag_ranges.drain(..)).filter(|tag| !tag.is_discriminant) {
            errors.on(tag.expr, format!("{FIX}; for a constant at the start, write `magic(..)`"));
        }
        if let Some(other) = self.other.take() {
            errors
                .on(other.key, format!("{FIX}; to take anything else, put a variant that always fits last"));
        }
        let place = Lit::new(Literal::usize_unsuffixed(place));
        let place = Expr::Lit(ExprLit { attrs: Vec::new(), lit: place });
        self.tags.push(Tag::new(place, TagKind::Number, Rc::clone(&self.range)));
    }

    /// Gathers tags into groups that share a range: a range holds for the tags before it in its attribute.
    fn accept(
        &mut self,
        items: &[Item],
        own_kind: TagKind,
        groups: &mut Vec<(Vec<Expr>, Range)>,
        errors: &mut Errors,
    ) {
        let (mut tags, mut range) = <(Vec<Expr>, Range)>::default();
        for item in items {
            match item.name().as_str() {
                "tag" => {
                    if !tags.is_empty() && range.key().is_some() {
                        groups.push((std::mem::take(&mut tags), std::mem::take(&mut range)));
                    }
                    tags.extend(tag_values(item, errors));
                }
                "other" => item.store(&mut self.other, other_kind(item, own_kind, errors), errors),
                "magic" => self.magic.extend(Magic::parse(item, errors)),
                "when" => item.store(&mut self.when, item.unquoted(errors), errors),
                "sized" => item.store(&mut self.sized, Prefix::parse(item, errors), errors),
                _ if range.accept(item, errors) => {}
                _ => reject(&item.key, Place::Variant, errors),
            }
        }
        groups.push((tags, range));
    }

    fn assign_ranges(
        &mut self,
        groups: Vec<(Vec<Expr>, Range)>,
        variant: &syn::Variant,
        own_kind: TagKind,
        errors: &mut Errors,
    ) {
        let (tagged, bare): (Vec<_>, Vec<_>) = groups.into_iter().partition(|(tags, _)| !tags.is_empty());
        let mut whole = Range::default();
        for (_, range) in bare {
            for (slot, bound) in [(&mut whole.since, range.since), (&mut whole.until, range.until)] {
                match bound {
                    Some(bound) if slot.is_some() => {
                        errors.on(&bound.key, format!("`{}` is given twice; remove one", bound.key))
                    }
                    Some(bound) => *slot = Some(bound),
                    None => {}
                }
            }
        }
        self.range = Rc::new(whole);
        for (tags, range) in tagged {
            if let (Some(_), Some(key)) = (range.key(), self.range.key()) {
                errors.on(key, format!("a tag here has versions of its own; move `{key}` next to that tag"));
            }
            let range = if range.key().is_some() { Rc::new(range) } else { Rc::clone(&self.range) };
            let tags: Vec<_> =
                tags.into_iter().map(|expr| Tag::new(expr, own_kind, Rc::clone(&range))).collect();
            let has_alternatives = tags.iter().filter(|tag| tag.kind == TagKind::Number).count() > 1;
            for tag in tags {
                let is_kept = tag.kind == TagKind::Number && has_alternatives || tag.bounds().is_some();
                if is_kept { &mut self.tag_ranges } else { &mut self.tags }.push(tag);
            }
        }
        let lacks_number = self.tags.iter().all(|tag| tag.kind != TagKind::Number);
        if let Some((_, discriminant)) = &variant.discriminant
            && (self.other.is_none() || variant.fields.is_empty())
            && self.tag_ranges.is_empty()
            && (self.tags.is_empty() || lacks_number && own_kind == TagKind::Number)
        {
            let tag = Tag::new(discriminant.clone(), TagKind::Number, Rc::clone(&self.range));
            self.tags.push(Tag { is_discriminant: true, ..tag });
        }
    }
}

/// The value of `tag`, or each of its alternatives.
fn tag_values(item: &Item, errors: &mut Errors) -> Vec<Expr> {
    let parts = item.alternatives().unwrap_or_default();
    if parts.len() < 2 {
        return Vec::from_iter(item.value(errors).filter(|expr| is_tag(expr, item, errors)));
    }
    let mut values = Vec::new();
    for part in parts {
        match syn::parse2::<Expr>(part.clone()) {
            Ok(value) if is_alternative(&value) => values.push(value),
            Ok(value) if is_tag(&value, item, errors) => {
                let message = match ungrouped_expr(&value) {
                    Expr::Lit(_) => {
                        "only numbers and bytes can be alternatives; give each name a variant of its own"
                    }
                    _ => {
                        "with a constant, `|` could mean alternatives or a bitwise or; write `tag = A, tag = B` for \
                         alternatives, or `tag = (A | B)` for one tag"
                    }
                };
                errors.on(value, message);
                break;
            }
            Ok(_) => {}
            Err(_) => item.misused(part, errors),
        }
    }
    values
}

/// Whether a `|` beside the expression can only mean another tag: it is made of literals.
fn is_alternative(expr: &Expr) -> bool {
    match ungrouped_expr(expr) {
        Expr::Range(range) => range.start.iter().chain(&range.end).all(|end| integer(end).is_some()),
        other => integer(other).is_some() || byte_string(other).is_some(),
    }
}

/// Reports a literal that is no number, bytes or name.
fn is_tag(expr: &Expr, item: &Item, errors: &mut Errors) -> bool {
    let is_odd_literal = matches!(expr, Expr::Lit(ExprLit { lit, .. }) if !matches!(lit, Lit::Str(_) | Lit::ByteStr(_)))
        && integer(expr).is_none();
    if is_odd_literal {
        item.misused(expr, errors);
    }
    !is_odd_literal
}

fn other_kind(item: &Item, own_kind: TagKind, errors: &mut Errors) -> Option<TagKind> {
    if item.is_bare() {
        return Some(own_kind);
    }
    let list = item.list(errors)?;
    match syn::parse2::<Ident>(list.clone()) {
        Ok(kind) if kind == "int" => Some(TagKind::Number),
        Ok(kind) if kind == "string" => Some(TagKind::Name),
        _ => {
            item.misused(list, errors);
            None
        }
    }
}
