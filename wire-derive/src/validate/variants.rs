//! Checks on an enum's variants and their tags.

use std::rc::Rc;

use super::{derived, fields};
use crate::attr::{Tag, TagForm, TagKind, byte_string, integer};
use crate::errors::Errors;
use crate::model::{Role, Type, Variant};
use crate::tokens::text;

pub(super) fn check(ty: &Type<'_>, variants: &[Variant<'_>], errors: &mut Errors) {
    let kinds = kinds_in_use(ty, variants);
    let mut seen: Vec<(Option<Literal>, &Tag, &Variant<'_>)> = Vec::new();
    for (index, variant) in variants.iter().enumerate() {
        fields::check(ty, variant.payload(), errors);
        if !variant.attrs.is_sound {
            continue;
        }
        check_when(variant, errors);
        if ty.attrs.is_in_turn() {
            check_turn(variant, variants.get(index + 1), errors);
            continue;
        }
        check_other(variant, variants.iter().take(index), errors);
        if variant.other().is_some() && variant.dropped_tag().is_none() {
            check_tag_field(variant, "an `other` variant", errors);
            continue;
        }
        if let Some(range) = variant.attrs.tag_ranges.first() {
            check_tag_ranges(ty, variant, range, errors);
            check_tag_field(variant, "a variant with several tags", errors);
            continue;
        }
        if ty.attrs.oneof.is_some() {
            check_has_tags(variant, index, variants, &kinds, errors);
        }
        for tag in &variant.attrs.tags {
            check_fits(ty, tag, errors);
            let literal = Literal::of(tag, ty.attrs.ignore_case.is_some());
            check_unique(tag, literal.as_ref(), variant, &seen, errors);
            seen.push((literal, tag, variant));
        }
    }
}

fn check_when(variant: &Variant<'_>, errors: &mut Errors) {
    let Some(when) = &variant.attrs.when else { return };
    derived::refuse_queries(&when.value, errors);
    for name in variant.payload().iter().filter_map(|field| field.named_in(&when.value)) {
        errors.on(
            &name,
            format!("`{name}` isn't read yet; `when` on a variant can use the context, and `rule` a field"),
        );
    }
}

fn check_turn(variant: &Variant<'_>, next: Option<&Variant<'_>>, errors: &mut Errors) {
    let attrs = &variant.attrs;
    let has_bytes = variant.fields.iter().any(|field| field.attrs.skip.is_none()) || attrs.sized.is_some();
    let can_fail =
        has_bytes || !attrs.magic.is_empty() || attrs.when.is_some() || attrs.range.key().is_some();
    if let Some(next) = next.filter(|_| !can_fail) {
        let (ident, next) = (variant.ident, next.ident);
        errors.on(
            ident,
            format!("`{ident}` always fits, so `{next}` is never tried; move it last, or add `magic(..)`"),
        );
    }
}

#[derive(PartialEq)]
enum Literal {
    Number(i128),
    Name(String),
}

impl Literal {
    fn of(tag: &Tag, ignore_case: bool) -> Option<Self> {
        let name = tag.name().map(|name| if ignore_case { name.to_ascii_lowercase() } else { name });
        name.map(Self::Name).or_else(|| tag.number().map(Self::Number))
    }
}

/// The enum's own kind of tag, and the second if some variant has both.
fn kinds_in_use(ty: &Type<'_>, variants: &[Variant<'_>]) -> Vec<TagKind> {
    let own = ty.attrs.oneof.as_ref().map(|oneof| oneof.value.kind());
    let kinds = [TagKind::Number, TagKind::Name];
    let has_both =
        variants.iter().any(|variant| kinds.iter().all(|&kind| variant.tags(kind).next().is_some()));
    kinds.into_iter().filter(|&kind| has_both || own == Some(kind)).collect()
}

/// `index` is the place of `variant` among `variants`.
fn check_has_tags(
    variant: &Variant<'_>,
    index: usize,
    variants: &[Variant<'_>],
    kinds: &[TagKind],
    errors: &mut Errors,
) {
    let Some(&kind) = kinds.iter().find(|&&kind| variant.tags(kind).next().is_none()) else { return };
    let (what, example) = match kind {
        TagKind::Number => ("number", free_number(index, variants).to_string()),
        TagKind::Name => ("name", format!("{:?}", variant.ident.to_string().to_lowercase())),
    };
    let ident = variant.ident;
    let implicit = implicit_discriminant(index, variants).filter(|_| kind == TagKind::Number);
    match (variant.attrs.tags.first(), implicit) {
        (None, Some(number)) => {
            errors.on(ident, format!("`{ident}` needs its number written out, as `{ident} = {number}`; tags are never positional"));
        }
        (None, None) => errors.on(ident, format!("`{ident}` needs a tag, such as `#[wire(tag = {example})]`; tags are never positional")),
        (Some(tag), _) if kinds.len() == 1 => {
            errors.on(&tag.expr, format!("the enum's `oneof` writes its tag as a {what}; expected one, such as `tag = {example}`"));
        }
        (Some(_), _) => errors.on(ident, format!("other variants have a number and a name, so `{ident}` needs a {what} too, such as `tag = {example}`")),
    }
}

/// A number to suggest for the variant at `index`: one that no variant has, or is suggested for an earlier one.
fn free_number(index: usize, variants: &[Variant<'_>]) -> i128 {
    let taken = variants.iter().flat_map(|variant| &variant.attrs.tags).filter_map(|tag| integer(&tag.expr));
    let first = taken.max().map_or(0, |highest| highest.saturating_add(1));
    let lacks_number = |variant: &&Variant<'_>| {
        variant.kept_tag().is_none() && variant.tags(TagKind::Number).next().is_none()
    };
    variants.iter().take(index).filter(lacks_number).fold(first, |number, _| number.saturating_add(1))
}

/// The discriminant that Rust gives the variant at `index`, if it counts on from a literal one.
fn implicit_discriminant(index: usize, variants: &[Variant<'_>]) -> Option<i128> {
    let mut backwards = variants.iter().take(index).rev().zip(1..);
    let (given, distance) =
        backwards.find_map(|(variant, distance)| Some((variant.discriminant?, distance)))?;
    integer(given)?.checked_add(distance)
}

fn check_fits(ty: &Type<'_>, tag: &Tag, errors: &mut Errors) {
    let Some(form) = ty.attrs.oneof.as_ref().map(|oneof| oneof.value) else { return };
    match (byte_string(&tag.expr).map(|bytes| bytes.len()), form.byte_len()) {
        (Some(len), own) if own.and_then(|own| usize::try_from(own).ok()) != Some(len) => {
            return errors.on(&tag.expr, format!("this tag has {len} bytes, so the enum needs `oneof(tag = [u8; {len}])`; all its tags have one length, from 1 to 8"));
        }
        (None, Some(len)) if integer(&tag.expr).is_some() => {
            return errors.on(
                &tag.expr,
                format!("the enum's `oneof` writes its tag as {len} bytes; expected a byte string"),
            );
        }
        _ => {}
    }
    if let (TagForm::Int(form), Some(number)) = (form, integer(&tag.expr))
        && !form.values().contains(&number)
    {
        let (name, min, max) = (form.name, *form.values().start(), *form.values().end());
        errors.on(&tag.expr, format!("the tag {number} doesn't fit `{name}`, which holds {min} to {max}; choose another form in `oneof`"));
    }
}

fn check_unique(
    tag: &Tag,
    literal: Option<&Literal>,
    variant: &Variant<'_>,
    seen: &[(Option<Literal>, &Tag, &Variant<'_>)],
    errors: &mut Errors,
) {
    for (earlier_literal, earlier, owner) in seen {
        let is_same_value = literal.is_some() && earlier_literal.as_ref() == literal;
        let is_same_variant = std::ptr::eq(*owner, variant) && earlier.kind == tag.kind;
        if !(is_same_value || is_same_variant) || !earlier.range.is_known_to_overlap(&tag.range) {
            continue;
        }
        let (ident, shown) = (owner.ident, text(&earlier.expr));
        let message = if is_same_variant {
            format!(
                "`{ident}` already has the tag {shown} at some of these versions; separate the two with `since` and `until`"
            )
        } else if tag.range.key().is_some() || earlier.range.key().is_some() {
            format!(
                "`{ident}` has the tag {shown} at some of the same versions; end one with `until` where the other has its `since`"
            )
        } else {
            format!("`{ident}` already has the tag {shown}; give each variant its own")
        };
        return errors.on(&tag.expr, message);
    }
}

fn check_other<'a>(
    variant: &Variant<'_>,
    mut earlier: impl Iterator<Item = &'a Variant<'a>>,
    errors: &mut Errors,
) {
    let Some(other) = &variant.attrs.other else { return };
    if let Some(first) = earlier.find(|earlier| earlier.other() == Some(other.value)) {
        errors.on(
            &other.key,
            format!(
                "`{}` is already the `other` variant; an enum has one for numbers and one for names",
                first.ident
            ),
        );
    }
    let (own, needless) = match variant.dropped_tag() {
        Some(_) => (variant.attrs.tags.as_slice(), [].as_slice()),
        None => ([].as_slice(), variant.attrs.tags.as_slice()),
    };
    for tag in needless.iter().chain(&variant.attrs.tag_ranges) {
        errors.on(
            &tag.expr,
            "an `other` variant takes every unknown tag and has none of its own; remove `tag`",
        );
    }
    if let Some(key) = variant.attrs.range.key().or_else(|| own.iter().find_map(|tag| tag.range.key())) {
        errors.on(key, format!("an `other` variant exists at every version; remove `{key}`"));
    }
}

/// `first` is the first of the variant's ranges and alternatives.
fn check_tag_ranges(ty: &Type<'_>, variant: &Variant<'_>, first: &Tag, errors: &mut Errors) {
    let ranges = &variant.attrs.tag_ranges;
    let at_other_versions = ranges.iter().filter(|tag| !Rc::ptr_eq(&tag.range, &first.range));
    for tag in variant.attrs.tags.iter().chain(at_other_versions) {
        let message =
            "a variant with a range or alternatives has no other tag; give this one a variant of its own";
        errors.on(&tag.expr, message);
    }
    let Some(form) = ty.attrs.oneof.as_ref().map(|oneof| oneof.value) else { return };
    for tag in ranges {
        if form.kind() == TagKind::Name || form.byte_len().is_some() && tag.bounds().is_some() {
            let message =
                "a range or alternatives need an enum whose tag is a number, as with `oneof(tag = u8)`";
            return errors.on(&tag.expr, message);
        }
        check_fits(ty, tag, errors);
    }
}

/// `what` is the sort of variant, which keeps its tag in its first field.
fn check_tag_field(variant: &Variant<'_>, what: &str, errors: &mut Errors) {
    match variant.fields.first() {
        None => {
            let example = if variant.other() == Some(TagKind::Name) { "String" } else { "u32" };
            let mut message =
                format!("{what} needs a field to keep the tag in, as in `{}({example})`", variant.ident);
            if variant.other().is_some() {
                message += "; to drop unknown tags, give it one `tag` to be written as";
            } else if variant.attrs.tag_ranges.len() > 1 {
                message += "; if the tag moves, give each `tag` its own `since` and `until`";
            }
            errors.on(variant.ident, message);
        }
        Some(field) if !matches!(field.role, Role::Member(_)) => {
            errors.on(
                field.attrs.keys.first(),
                "nothing lies before the tag, which this field keeps; add `after`",
            );
        }
        Some(field) => {
            for key in &field.attrs.keys {
                errors.on(
                    key,
                    format!("this field is the tag, and `oneof` says how it is written; remove `{key}`"),
                );
            }
        }
    }
}
