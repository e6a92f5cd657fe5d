//! Checks the parsed attributes against each other. A part that failed to parse is passed over where a check
//! would only echo that mistake.

mod bits;
mod derived;
mod fields;
mod targets;
mod variants;
mod visit;

use proc_macro2::Ident;

use crate::attr::{Encoding, Int, MagicValue, NumberForm, Prefix, PrefixForm, Range, TagKind};
use crate::errors::Errors;
use crate::model::{Body, Field, Role, Type};
use crate::tokens::find_variable;

pub(crate) fn check(ty: &Type<'_>, errors: &mut Errors) {
    match &ty.body {
        Body::Struct(fields) => check_struct(ty, fields, errors),
        Body::Enum(variants) => {
            check_enum(ty, errors);
            variants::check(ty, variants, errors);
        }
        Body::Union => {
            errors.on(&ty.input.ident, "a union has no tag to say which field is set; use an enum")
        }
    }
    bits::check(ty, errors);
    targets::check_type(ty, errors);
    check_ignore_case(ty, errors);
    check_context(ty, errors);
    check_order(ty, errors);
    visit::check(ty, errors);
    for range in ty.ranges() {
        check_range(range, errors);
    }
    check_advisory(ty, errors);
}

fn check_struct(ty: &Type<'_>, fields: &[Field<'_>], errors: &mut Errors) {
    let attrs = &ty.attrs;
    match &attrs.oneof {
        Some(oneof) if ty.is_converted() => {
            errors.on(&oneof.key, "`oneof` conflicts with `via`, which is the whole wire form; remove one");
        }
        Some(oneof) => errors
            .on(&oneof.key, "`oneof` goes on an enum, or on a field that holds one; a struct has no tag"),
        None => {}
    }
    if let Some(setters) = attrs.setters.as_ref().filter(|_| {
        fields.iter().any(|field| field.input.ident.is_none() && !matches!(field.role, Role::Reserved))
    }) {
        errors.on(&setters.key, "`setters` needs named fields; name them, or remove it");
    }
    if let Some(transparent) = &attrs.transparent {
        let count = ty.encoded_fields().count();
        if count != 1 && fields.iter().all(|field| field.attrs.is_sound) {
            let message = format!(
                "`transparent` needs exactly one field without `skip`, and `{}` has {count}",
                ty.name
            );
            errors.on(&transparent.key, message);
        }
    }
    match &attrs.flags {
        Some(_) => {
            let on_type = [
                attrs.transparent.as_ref().map(|it| &it.key),
                attrs.validate.as_ref().map(|it| &it.key),
                attrs.context.as_ref().map(|it| &it.key),
                attrs.sized.as_ref().map(|it| &it.key),
                attrs.align.as_ref().map(|it| &it.key),
                attrs.origin.as_ref().map(|it| &it.key),
                attrs.bits.as_ref().map(|it| &it.key),
                attrs.big_if().map(|(key, _)| key),
            ];
            let magic = attrs.magic.iter().map(|magic| &magic.key);
            let on_fields = fields.iter().flat_map(|field| &field.attrs.keys);
            for key in on_type.into_iter().flatten().chain(magic).chain(on_fields) {
                errors.on(
                    key,
                    format!("`{key}` conflicts with `flags`, which is the whole wire form; remove it"),
                );
            }
        }
        None => fields::check(ty, fields, errors),
    }
}

fn check_enum(ty: &Type<'_>, errors: &mut Errors) {
    let attrs = &ty.attrs;
    let for_structs: [Option<&Ident>; 5] = [
        attrs.origin.as_ref().map(|it| &it.key),
        attrs.align.as_ref().map(|it| &it.key),
        attrs.transparent.as_ref().map(|it| &it.key),
        attrs.setters.as_ref().map(|it| &it.key),
        attrs.flags.as_ref().map(|it| &it.key),
    ];
    for key in for_structs.into_iter().flatten() {
        errors.on(key, format!("`{key}` goes on a struct, not on an enum; remove it"));
    }
    for magic in &attrs.magic {
        errors.on(
            &magic.key,
            "an enum starts with its tag; put `magic` on a variant, or on the field that holds the enum",
        );
    }
    if attrs.oneof.is_none() && attrs.is_sound && for_structs.iter().all(Option::is_none) {
        errors.on(
            &ty.input.ident,
            "an enum must say how its tag is written; add `#[wire(oneof(tag = u8))]` or another form",
        );
    }
}

fn check_ignore_case(ty: &Type<'_>, errors: &mut Errors) {
    let Some(ignore_case) = &ty.attrs.ignore_case else { return };
    let mut magic = ty.outer_magic().chain(ty.encoded_fields().flat_map(|field| &field.attrs.magic));
    let has_names =
        ty.has_tags(TagKind::Name) || magic.any(|magic| matches!(magic.value, MagicValue::Name(_)));
    // Any other mistake may have hidden a name.
    if !has_names && errors.is_empty() {
        errors.on(
            &ignore_case.key,
            "`ignore_case` has no effect, since no tag or `magic` here is a string; remove it",
        );
    }
}

fn check_advisory(ty: &Type<'_>, errors: &mut Errors) {
    let Some(advisory) = ty.attrs.advisory.as_ref().filter(|_| errors.is_empty()) else { return };
    let is_loosened = |keys: &Encoding| keys.range.is_some() || keys.repeat.is_some();
    let has_bounds = |field: &Field<'_>| {
        field.attrs.rule.is_some() || field.attrs.encodings().flat_map(Encoding::all).any(is_loosened)
    };
    if !ty.encoded_fields().any(has_bounds) {
        let fix = "put it on the type that has them";
        errors.on(
            &advisory.key,
            format!("`advisory` has no effect, since no field here has `range`, `rule` or `repeat`; {fix}"),
        );
    }
}

fn check_context(ty: &Type<'_>, errors: &mut Errors) {
    let names: Vec<_> = ty.attrs.context().iter().map(|parameter| &parameter.name).collect();
    let lacks_default = ty.attrs.context().iter().filter(|parameter| parameter.default.is_none());
    if lacks_default.clone().count() < names.len() {
        for parameter in lacks_default {
            errors.on(&parameter.name, "a context has a default for each value or for none; add `= ..` here");
        }
    }
    for (index, name) in names.iter().enumerate() {
        if names.iter().take(index).any(|earlier| earlier == name) {
            errors.on(name, format!("`{name}` is given twice; rename one"));
        } else if ty.payloads().flatten().any(|field| field.is_called(name)) {
            errors.on(name, format!("a field is called `{name}` too; rename one"));
        }
    }
}

fn check_order(ty: &Type<'_>, errors: &mut Errors) {
    let has_bits =
        ty.attrs.bits.is_some() || ty.encoded_fields().any(|field| field.attrs.bits_key().is_some());
    if let Some(lsb_first) = ty.attrs.lsb_first.as_ref().filter(|_| !has_bits && errors.is_empty()) {
        errors.on(
            &lsb_first.key,
            "`lsb_first` has no effect, since no field here has `bits`; put it on the type that has them",
        );
    }
    let has_order = ty.attrs.order.is_some() || ty.encoded_fields().any(|field| field.attrs.big_if.is_some());
    if let Some(cascade) = ty.attrs.cascade.as_ref().filter(|_| !has_order && errors.is_empty()) {
        errors
            .on(&cascade.key, "`cascade` has no byte order to hand down; add `be` or `big_if`, or remove it");
    }
    let Some((_, condition)) = ty.attrs.big_if() else { return };
    if let Some(receiver) = find_variable(condition, &Ident::new("self", proc_macro2::Span::call_site())) {
        errors.on(receiver, fields::NO_SELF);
    }
    let variant_fields = ty.variants().iter().flat_map(|variant| &variant.fields);
    if let Some(name) = variant_fields.clone().find_map(|field| field.named_in(condition)) {
        errors.on(&name, format!("`big_if` on an enum can use only its context; to use `{name}`, put it on the fields after that"));
    }
    for field in ty.payloads().flatten().filter(|field| field.attrs.is_filled_in()) {
        if let Some(name) = field.named_in(condition) {
            errors.on(&name, derived::not_known_yet(&name, "big_if"));
        }
    }
    let sizes =
        ty.attrs.sized.iter().chain(ty.variants().iter().filter_map(|variant| variant.attrs.sized.as_ref()));
    for sized in sizes {
        if let Prefix { form: PrefixForm::Int(Int { name, form: NumberForm::Fixed, .. }), .. } = &sized.value
        {
            let fix = format!("write `{name}le` or `{name}be`, or move `sized` to a field");
            errors
                .on(&sized.key, format!("`big_if` doesn't reach the size of a whole type or variant; {fix}"));
        }
    }
}

fn check_range(range: &Range, errors: &mut Errors) {
    if let (Some(until), Some(versions)) = (&range.until, range.literal())
        && versions.is_empty()
    {
        let (start, end) = (versions.start, versions.end);
        let message = format!(
            "no version is at least {start} and below {end}: `since` is inclusive and `until` is exclusive"
        );
        errors.on(&until.value, message);
    }
}
