//! Checks on `computed`, `checksum` and `rule`, whose expressions may use any field.

use proc_macro2::{Ident, TokenStream};
use quote::ToTokens;

use crate::attr::{Checksum, Encoding, Keyed, Leaf, conflict};
use crate::errors::Errors;
use crate::model::{Field, Type, bit_runs};
use crate::tokens::{answer_queries, queries};

pub(super) fn check(ty: &Type<'_>, fields: &[Field<'_>], errors: &mut Errors) {
    // The default of a skipped field can wait until after the last field, unless an expression names it.
    for field in fields.iter().filter(|field| field.attrs.skip.is_none() || ty.names(field, fields)) {
        check_keys(field, errors);
        if let Some(computed) = &field.attrs.computed {
            check_computed(field, computed, fields, errors);
        }
        if let Some(checksum) = &field.attrs.checksum {
            check_checksum(field, checksum, fields, errors);
        }
        if let Some(rule) = &field.attrs.rule {
            check_rule(field, rule, fields, errors);
        }
        // The encoder checks a `size` last, so that alone can wait for a value.
        for (key, expr) in field.attrs.expressions().filter(|(key, _)| *key != "size") {
            let pending =
                fields.iter().filter(|other| other.index < field.index && other.attrs.is_filled_in());
            for name in pending.filter_map(|other| other.named_in(expr)) {
                errors.on(&name, not_known_yet(&name, key));
            }
        }
    }
}

pub(super) fn not_known_yet(name: &Ident, key: impl std::fmt::Display) -> String {
    format!("the encoder knows `{name}` only after the last field, so `{key}` cannot use it; only `size` can")
}

fn check_keys(field: &Field<'_>, errors: &mut Errors) {
    let attrs = &field.attrs;
    let keys = [attrs.computed.as_ref().map(|it| &it.key), attrs.checksum.as_ref().map(|it| &it.key)];
    let Some(key) = keys.into_iter().flatten().next() else { return };
    if let [Some(computed), Some(checksum)] = keys {
        return conflict(checksum, computed, "keep one of them", errors);
    }
    for other in attrs.keys.iter().filter(|&other| other == "trailing" || other == "lossless") {
        conflict(other, key, "what the field holds is never written, so remove one", errors);
    }
    if !attrs.is_filled_in() {
        return;
    }
    let own = attrs.keys.iter().filter(|&other| other == "count" || other == "size");
    for other in attrs.encodings().flat_map(varying_keys).chain(own) {
        conflict(
            other,
            key,
            "the encoder fills this field in at the end, so it must be a plain number of fixed width",
            errors,
        );
    }
}

/// The keys that keep a value from having one width, with zeros for 0.
fn varying_keys(encoding: &Encoding) -> impl Iterator<Item = &Ident> {
    let is_fixed = matches!(&encoding.leaf, Some(Keyed { value: Leaf::As(form), .. }) if !form.is_varint());
    encoding.keys().filter(move |&key| {
        !(["le", "be", "bits", "range"].iter().any(|fixed| key == fixed) || key == "as" && is_fixed)
    })
}

fn check_computed(field: &Field<'_>, computed: &Keyed<syn::Expr>, fields: &[Field<'_>], errors: &mut Errors) {
    for query in queries(&computed.value) {
        let target = query.field().and_then(|name| fields.iter().find(|other| other.is_called(&name)));
        match target {
            None => errors
                .on(&query.name, format!("`{0}!` takes the name of a field, as in `{0}!(body)`", query.name)),
            Some(target) if target.attrs.bits().is_some() => {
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

/// Reports a `size!` or a `tag!` outside `computed`, and tells whether there is one.
pub(super) fn refuse_queries(expr: &syn::Expr, errors: &mut Errors) -> bool {
    let first = queries(expr).into_iter().next();
    first
        .map(|query| errors.on(&query.name, format!("`{}!` can be used only in `computed`", query.name)))
        .is_some()
}

fn check_checksum(field: &Field<'_>, checksum: &Keyed<Checksum>, fields: &[Field<'_>], errors: &mut Errors) {
    refuse_queries(&checksum.value.with.value, errors);
    let Some(over) = &checksum.value.over else { return };
    let runs = bit_runs(fields);
    let mut index_of = |name: &Ident, is_first: bool| {
        let Some(found) = fields.iter().find(|other| other.is_called(name)) else {
            errors.on(name, format!("there is no field `{name}` for the checksum to cover"));
            return None;
        };
        let run = runs.iter().find(|run| run.iter().any(|other| other.index == found.index));
        let edge = run.and_then(|run| if is_first { run.first() } else { run.last() });
        if let Some(edge) = edge.filter(|edge| edge.index != found.index) {
            errors
                .on(name, format!("a checksum covers a run of bit fields whole; write `{}` here", edge.name));
        }
        Some(found.index)
    };
    let first = over.first.as_ref().map_or(Some(0), |name| index_of(name, true));
    let last = over.last.as_ref().map_or(Some(usize::MAX), |name| index_of(name, false));
    let (Some(first), Some(last)) = (first, last) else { return };
    if last < first {
        errors.on(&over.last, "this field comes before the first one that the checksum covers; swap the two");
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
