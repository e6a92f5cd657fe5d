//! Checks on `computed`, `checksum` and `rule`, whose expressions may use any field.

use proc_macro2::{Ident, TokenStream};
use quote::ToTokens;

use crate::attr::{Checksum, Direction, Encoding, Keyed, Leaf, Over, Text, conflict};
use crate::errors::Errors;
use crate::model::{Field, Role, Type};
use crate::runs::bit_runs;
use crate::tokens::{answer_queries, queries};

pub(super) fn check(ty: &Type<'_>, fields: &[Field<'_>], errors: &mut Errors) {
    // The default of a skipped field can wait until after the last field, unless an expression names it.
    for field in fields.iter().filter(|field| field.attrs.skip.is_none() || ty.names(field, fields)) {
        check_keys(field, errors);
        if matches!(field.role, Role::Temp) {
            check_temp(ty, field, fields, errors);
        }
        if let Some(computed) = &field.attrs.computed {
            check_computed(field, computed, fields, errors);
        }
        if let Some(checksum) = &field.attrs.checksum {
            check_checksum(ty, field, checksum, fields, errors);
        }
        if let Some(rule) = &field.attrs.rule {
            check_rule(field, rule, fields, errors);
        }
        // The encoder checks these two last, so they alone can wait for a value.
        let is_checked_last = |key: &Ident| key == "size" || key == "at" && field.is_placed(fields);
        for (key, expr) in field.attrs.expressions().filter(|(key, _)| !is_checked_last(key)) {
            let pending =
                fields.iter().filter(|other| other.index < field.index && other.attrs.is_filled_in());
            for name in pending.filter_map(|other| other.named_in(expr)) {
                errors.on(&name, not_known_yet(&name, key));
            }
        }
    }
}

pub(super) fn not_known_yet(name: &Ident, key: impl std::fmt::Display) -> String {
    let fix = "only `size` can, and an `at` whose field is named in an `offset!`";
    format!("the encoder knows `{name}` only after the last field, so `{key}` cannot use it; {fix}")
}

fn check_temp(ty: &Type<'_>, field: &Field<'_>, fields: &[Field<'_>], errors: &mut Errors) {
    let Some(name) = &field.input.ident else { return };
    let is_twin = |other: &Field<'_>| other.index < field.index || !matches!(other.role, Role::Temp);
    if fields.iter().any(|other| other.is_called(name) && is_twin(other)) {
        errors.on(name, format!("a field is called `{name}` too; rename one"));
    }
    if field.attrs.source().is_none() && ty.attrs.goes(Direction::Encode) {
        errors.on(
            name,
            format!("the encoder needs a value for `{name}`; add `= ..` after its type, or a `checksum`"),
        );
    }
}

fn check_keys(field: &Field<'_>, errors: &mut Errors) {
    let attrs = &field.attrs;
    let keys = [attrs.computed.as_ref().map(|it| &it.key), attrs.checksum.as_ref().map(|it| &it.key)];
    let Some(key) = keys.into_iter().flatten().next() else {
        if let Some(advisory) = &attrs.advisory {
            let fix = "for a `range` or a `rule`, it goes on the type";
            errors.on(&advisory.key, format!("on a field, `advisory` needs `computed` or `checksum`; {fix}"));
        }
        return;
    };
    if let [Some(computed), Some(checksum)] = keys {
        return conflict(checksum, computed, "keep one of them", errors);
    }
    for other in attrs.keys.iter().filter(|&other| other == "trailing" || other == "lossless") {
        conflict(other, key, "what the field holds is never written, so remove one", errors);
    }
    if !attrs.is_filled_in() {
        return;
    }
    let own = attrs.keys.iter().filter(|&other| other == "count" || other == "size" || other == "at");
    for other in attrs.encodings().flat_map(varying_keys).chain(own) {
        conflict(
            other,
            key,
            "the encoder fills this field in at the end, so it must be a plain number of fixed width",
            errors,
        );
    }
}

/// The keys that keep a value from having one width.
fn varying_keys(encoding: &Encoding) -> impl Iterator<Item = &Ident> {
    let of_form: &[&str] = match encoding.leaf.as_ref().map(|leaf| &leaf.value) {
        Some(Leaf::As(form)) if !form.is_varint() => &["as"],
        Some(Leaf::Text(Text::Digits { .. })) if encoding.pad_to.is_some() => &["as", "pad_to", "terminator"],
        Some(Leaf::Text(Text::Digits { width: Some(_), .. })) => &["as"],
        _ => &[],
    };
    encoding
        .keys()
        .filter(move |&key| !["le", "be", "bits", "range"].iter().chain(of_form).any(|fixed| key == fixed))
}

fn check_computed(field: &Field<'_>, computed: &Keyed<syn::Expr>, fields: &[Field<'_>], errors: &mut Errors) {
    for query in queries(&computed.value) {
        let target = query.field().and_then(|name| fields.iter().find(|other| other.is_called(&name)));
        match target {
            _ if query.name == "index" => errors.on(&query.name, NO_INDEX),
            None => errors
                .on(&query.name, format!("`{0}!` takes the name of a field, as in `{0}!(body)`", query.name)),
            Some(target) if query.name == "offset" && target.attrs.at.is_none() => {
                errors.on(
                    &query.argument,
                    "`offset!` takes a field with `at`, which says where it lies; add that",
                );
            }
            Some(target) if query.name == "size" && target.attrs.inside().pointer.is_some() => {
                errors.on(
                    &query.argument,
                    "`size!` cannot take a `pointer`; give the offset a field, and use `at`",
                );
            }
            Some(target) if target.attrs.bits_key().is_some() && query.name != "tag" => {
                errors.on(&query.argument, format!("`{}!` cannot take a bit field", query.name));
            }
            Some(_) => {}
        }
    }
    let plain = answer_queries(computed.value.to_token_stream(), &mut |_| TokenStream::new());
    for other in fields.iter().filter(|other| other.attrs.source().is_some()) {
        let Some(name) = other.named_in(&plain) else { continue };
        if other.index >= field.index {
            errors.on(&name, format!("`{name}` isn't worked out yet; `computed` can use a computed field only if it is above this one"));
        } else if other.attrs.checksum.is_some() || other.attrs.is_filled_in() && !field.attrs.is_filled_in()
        {
            errors.on(&name, not_known_yet(&name, "computed"));
        }
    }
}

/// The encoder evaluates a rule just before it writes the field.
fn check_rule(field: &Field<'_>, rule: &Keyed<syn::Expr>, fields: &[Field<'_>], errors: &mut Errors) {
    refuse_queries(&rule.value, errors);
    for other in fields.iter().filter(|other| other.attrs.source().is_some()) {
        let Some(name) = other.named_in(&rule.value) else { continue };
        if other.attrs.is_filled_in() {
            errors.on(&name, not_known_yet(&name, "rule"));
        } else if other.index > field.index {
            errors.on(
                &name,
                format!("`{name}` isn't worked out yet; move the `rule` to that field or below it"),
            );
        }
    }
}

const NO_INDEX: &str = "`index!()` can be used only for a list's items, as in `each(pass(index!()))`";

/// Reports a `size!` or the like, and tells whether there is one.
pub(super) fn refuse_queries(expr: &syn::Expr, errors: &mut Errors) -> bool {
    refuse_queries_but("", expr, errors)
}

pub(super) fn refuse_queries_but(allowed: &str, expr: &syn::Expr, errors: &mut Errors) -> bool {
    let Some(query) = queries(expr).into_iter().find(|query| query.name != allowed) else { return false };
    match query.name == "index" {
        true => errors.on(&query.name, NO_INDEX),
        false => errors.on(&query.name, format!("`{}!` can be used only in `computed`", query.name)),
    }
    true
}

fn check_checksum(
    ty: &Type<'_>,
    field: &Field<'_>,
    checksum: &Keyed<Checksum>,
    fields: &[Field<'_>],
    errors: &mut Errors,
) {
    refuse_queries(&checksum.value.with.value, errors);
    let Over::Fields(from, to) = &checksum.value.over else { return };
    let runs = bit_runs(fields);
    let mut index_of = |name: &Ident, is_first: bool| {
        let Some(found) = fields.iter().find(|other| other.is_called(name)) else {
            errors.on(name, format!("there is no field `{name}` for the checksum to cover"));
            return None;
        };
        if found.attrs.at.is_some() && from != to || found.attrs.inside().pointer.is_some() {
            errors.on(name, "a checksum covers a target only if that has `at` and is all that it covers");
        }
        let run = runs.iter().find(|run| run.iter().any(|other| other.index == found.index));
        let edge = run.and_then(|run| if is_first { run.first() } else { run.last() });
        if let Some(edge) = edge.filter(|edge| edge.index != found.index) {
            errors
                .on(name, format!("a checksum covers a run of bit fields whole; write `{}` here", edge.name));
        }
        Some(found.index)
    };
    let first = from.as_ref().map_or(Some(0), |name| index_of(name, true));
    let last = to.as_ref().map_or(Some(usize::MAX), |name| index_of(name, false));
    let (Some(first), Some(last)) = (first, last) else { return };
    if last < first {
        errors.on(to, "this field comes before the first one that the checksum covers; swap the two");
    }
    let unfinished =
        fields.iter().rfind(|other| other.attrs.skip.is_none()).filter(|it| it.attrs.bits_key().is_some());
    if ty.attrs.bits.is_some() && unfinished.is_some_and(|unfinished| unfinished.index <= last) {
        errors.on(
            &checksum.key,
            "the type may end inside a byte, so a checksum cannot cover its last bit fields",
        );
    }
    let is_later_checksum = |other: &&Field<'_>| other.attrs.checksum.is_some() && other.index > field.index;
    if let Some(other) =
        fields.iter().filter(is_later_checksum).find(|other| (first..=last).contains(&other.index))
    {
        let message = format!(
            "this checksum covers `{}`, which is worked out after it; move that and what it covers into a struct of their own",
            other.name
        );
        errors.on(&checksum.key, message);
    }
}
