//! Checks on the fields of one struct or variant.

use proc_macro2::{Ident, Span};

use super::{derived, targets};
use crate::attr::{Direction, Encoding, FieldAttrs, Keyed, Leaf, conflict};
use crate::errors::Errors;
use crate::model::{Field, Type};
use crate::tokens::{find_variable, is_primitive, spelled_argument};

pub(super) const NO_SELF: &str =
    "there is no `self` while decoding; name an earlier field by itself, without `self.`";

pub(super) fn check(ty: &Type<'_>, fields: &[Field<'_>], errors: &mut Errors) {
    let mut later = fields;
    while let [field, rest @ ..] = later {
        if field.attrs.is_sound {
            check_keys(&field.attrs, errors);
            check_cases(&field.attrs, errors);
            check_list_of_numbers(field, errors);
            check_functions(ty, &field.attrs, errors);
            targets::check_field(field, fields, errors);
        }
        check_expressions(&field.attrs, later, errors);
        check_order(field, rest, errors);
        later = rest;
    }
    if fields.iter().all(|field| field.attrs.is_sound) {
        derived::check(ty, fields, errors);
    }
}

fn check_keys(attrs: &FieldAttrs, errors: &mut Errors) {
    if attrs.skip.is_some() {
        for key in attrs.keys.iter().filter(|&key| key != "skip" && key != "default") {
            errors.on(
                key,
                format!("`{key}` conflicts with `skip`: a skipped field is never on the wire; remove one"),
            );
        }
        return;
    }
    let can_be_left_out = attrs.range.key().is_some() || attrs.when.is_some();
    if let Some(default) = attrs.default.as_ref().filter(|_| !can_be_left_out && attrs.trailing.is_none()) {
        errors.on(&default.key, "`default` is never used, since the field is always read; add `since`, `until`, `when`, `trailing` or `skip`");
    }
    if let Some(lossless) = attrs.lossless.as_ref().filter(|_| !can_be_left_out) {
        errors.on(
            &lossless.key,
            "`lossless` has no effect, since the field is always written; add `since`, `until` or `when`",
        );
    }
    if let (Some(size), Some(trailing), false) =
        (&attrs.size, &attrs.trailing, attrs.encoding.is_bare_option())
    {
        conflict(
            &trailing.key,
            &size.key,
            "a default might not have that size, so make it an `Option` with `some`",
            errors,
        );
    }
    if let Some(count) = &attrs.count {
        for encoding in attrs.encodings().map(Encoding::inside) {
            if let Some(len) = &encoding.len {
                errors.on(
                    &len.key,
                    format!(
                        "`{}` conflicts with `count`, which already gives the length; keep one of them",
                        len.key
                    ),
                );
            }
            if let Some(leaf) = encoding.key_of_one_value().filter(|_| encoding.codec().is_none()) {
                let or =
                    if leaf == "with" { "; to give the encoding a number, write `pass(..)`" } else { "" };
                let fix = format!("to apply `{leaf}` to the items, move it into `each(..)`{or}");
                conflict(leaf, &count.key, &fix, errors);
            }
        }
    }
}

fn check_functions(ty: &Type<'_>, attrs: &FieldAttrs, errors: &mut Errors) {
    for (key, functions) in attrs.encodings().flat_map(Encoding::all).flat_map(Encoding::functions) {
        if functions.read.is_none() && ty.attrs.goes(Direction::Decode) {
            errors.on(key, format!("`{key}` needs `read = ..`, unless the type has `encode_only`"));
        }
        if functions.write.is_none() && ty.attrs.goes(Direction::Encode) {
            errors.on(key, format!("`{key}` needs `write = ..`, unless the type has `decode_only`"));
        }
    }
}

fn check_cases(attrs: &FieldAttrs, errors: &mut Errors) {
    for (index, case) in attrs.cases.iter().enumerate() {
        let range = &case.value.0;
        if range.key().is_none() {
            errors.on(
                &case.key,
                "`case` needs `since` or `until`; an encoding for every version goes outside it",
            );
        } else if attrs
            .cases
            .iter()
            .take(index)
            .any(|earlier| earlier.value.0.key().is_some() && earlier.value.0.is_known_to_overlap(range))
        {
            errors.on(&case.key, "this `case` overlaps an earlier one; give each its own versions");
        } else if range.is_known_to_exclude(&attrs.range) {
            errors.on(
                &case.key,
                "the field exists at none of this `case`'s versions; remove the `case`, or correct them",
            );
        }
    }
}

/// Reports the commonest misfit by the type's spelling, which is clearer than the compiler's error for it.
fn check_list_of_numbers(field: &Field<'_>, errors: &mut Errors) {
    let value_type = spelled_argument(&field.input.ty, "Option").unwrap_or(&field.input.ty);
    if field.attrs.count.is_some() || !spelled_argument(value_type, "Vec").is_some_and(is_primitive) {
        return;
    }
    for encoding in field.attrs.encodings().map(Encoding::inside) {
        if let Some(Keyed { key, value: Leaf::VarUint | Leaf::VarInt }) = &encoding.leaf
            && encoding.via.is_none()
        {
            errors.on(
                key,
                format!("`{key}` doesn't fit a list; to apply it to the items, write `each({key})`"),
            );
        }
    }
}

/// `unread` is the field and those after it.
fn check_expressions(attrs: &FieldAttrs, unread: &[Field<'_>], errors: &mut Errors) {
    for expr in attrs.all_expressions() {
        if let Some(receiver) = find_variable(expr, &Ident::new("self", Span::call_site())) {
            errors.on(receiver, NO_SELF);
        }
    }
    let lists = attrs.encodings().flat_map(Encoding::all).filter_map(|keys| keys.each.as_ref());
    let of_items: Vec<_> = lists.flat_map(|each| each.value.inside().arguments()).collect();
    for (key, expr) in attrs.expressions() {
        let has_index = of_items.iter().any(|(_, other)| std::ptr::eq(*other, expr));
        if derived::refuse_queries_but(if has_index { "index" } else { "" }, expr, errors) {
            continue;
        }
        for name in unread.iter().filter_map(|field| field.named_in(expr)) {
            errors.on(
                &name,
                format!("`{name}` isn't read yet; `{key}` can use only the fields above this one"),
            );
        }
    }
}

fn check_order(field: &Field<'_>, later: &[Field<'_>], errors: &mut Errors) {
    // A field that no version has together with this one cannot follow it.
    let follows = |next: &&Field<'_>| {
        next.attrs.is_sound
            && next.attrs.skip.is_none()
            && next.attrs.at.is_none()
            && next.attrs.range.is_known_to_overlap(&field.attrs.range)
    };
    let mut following = later.iter().filter(follows);
    if let Some(rest) = field.attrs.unbounded_rest(&field.attrs.encoding) {
        if let Some(next) = following.next() {
            errors.on(
                rest,
                format!(
                    "`rest` leaves nothing for `{}`; move this field last, or add `sized = ..`",
                    next.name
                ),
            );
        }
    } else if let Some(trailing) = &field.attrs.trailing
        && let Some(next) = following.find(|next| next.attrs.trailing.is_none())
    {
        errors.on(
            &trailing.key,
            format!(
                "only the last fields can be `trailing`; mark `{}` too, or move this field below it",
                next.name
            ),
        );
    }
}
