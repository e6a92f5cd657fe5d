//! Checks the parsed attributes against each other. A part that failed to parse is passed over where a check
//! would only echo that mistake.

mod fields;
mod variants;

use proc_macro2::Ident;

use crate::attr::{MagicValue, Range, TagKind};
use crate::errors::Errors;
use crate::model::{Body, Field, Type};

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
    check_ignore_case(ty, errors);
    for range in ty.ranges() {
        check_range(range, errors);
    }
}

fn check_struct(ty: &Type<'_>, fields: &[Field<'_>], errors: &mut Errors) {
    let attrs = &ty.attrs;
    if let Some(oneof) = &attrs.oneof {
        errors.on(&oneof.key, "`oneof` goes on an enum, or on a field that holds one; a struct has no tag");
    }
    if let Some(setters) =
        attrs.setters.as_ref().filter(|_| fields.iter().any(|field| field.input.ident.is_none()))
    {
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
            let on_type =
                [attrs.transparent.as_ref().map(|it| &it.key), attrs.validate.as_ref().map(|it| &it.key)];
            let magic = attrs.magic.iter().map(|magic| &magic.key);
            let on_fields = fields.iter().flat_map(|field| &field.attrs.keys);
            for key in on_type.into_iter().flatten().chain(magic).chain(on_fields) {
                errors.on(
                    key,
                    format!("`{key}` conflicts with `flags`, which is the whole wire form; remove it"),
                );
            }
        }
        None => fields::check(fields, errors),
    }
}

fn check_enum(ty: &Type<'_>, errors: &mut Errors) {
    let attrs = &ty.attrs;
    let for_structs: [Option<&Ident>; 3] = [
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
