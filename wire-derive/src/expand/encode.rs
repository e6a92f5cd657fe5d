//! `Encode`.

use proc_macro2::TokenStream;
use quote::quote;

use super::encodings::{self, tag_value};
use super::generics::Side;
use super::{
    by_case, condition, count, default_value, impl_block, in_range, local, members, only_in, validation,
    version_binding,
};
use crate::attr::{Keyed, Magic, MagicValue, TagKind, integer};
use crate::model::{Body, Field, Type, Variant};
use crate::tokens::text;

pub(super) fn impls(ty: &Type<'_>) -> TokenStream {
    let name = &ty.name;
    let body = match (&ty.body, &ty.attrs.flags, &ty.attrs.oneof) {
        (Body::Struct(_), Some(flags), _) => {
            let form = encodings::int(flags.value);
            quote!(_w::write_flags::<#form, Self>(self, __writer, #name))
        }
        (Body::Struct(fields), None, _) => {
            let (prelude, reserve, pattern) = (prelude(ty), reserve(fields), members(fields));
            let (magic, fields) = (write_magic(&ty.attrs.magic, name), write_fields(ty, fields, fields));
            quote!(#prelude #reserve let Self #pattern = self; #magic #fields _w::Ok(()))
        }
        (_, _, oneof) => {
            let encoding = oneof.as_ref().map(|oneof| encodings::oneof(oneof.value));
            quote!(<#encoding as _w::EncodeAs<Self>>::encode(self, __writer))
        }
    };
    let mut impls = method(ty, &quote!(Encode), &quote!(encode), &body);
    if ty.has_tags(TagKind::Number) {
        impls.extend(method(
            ty,
            &quote!(EncodeNumbered),
            &quote!(encode_numbered<__I: _w::Int>),
            &write_enum(ty, TagKind::Number),
        ));
    }
    if ty.has_tags(TagKind::Name) {
        impls.extend(method(ty, &quote!(EncodeNamed), &quote!(encode_named), &write_enum(ty, TagKind::Name)));
    }
    impls
}

fn method(ty: &Type<'_>, trait_name: &TokenStream, name: &TokenStream, body: &TokenStream) -> TokenStream {
    let item = quote!(#[inline] fn #name(&self, __writer: &mut _w::Writer<'_>) -> _w::Result<()> { #body });
    impl_block(ty, Side::Encode, trait_name, &item)
}

fn statement(result: &TokenStream) -> TokenStream {
    quote!(if let _w::Err(__error) = #result { return _w::Err(__error); })
}

fn prelude(ty: &Type<'_>) -> TokenStream {
    let version = version_binding(ty, &quote!(__writer));
    let validation = validation(ty, &quote!(self), &quote!(__writer.position())).as_ref().map(statement);
    quote!(#version #validation)
}

fn reserve(fields: &[Field<'_>]) -> Option<TokenStream> {
    let count = fields.len();
    (count > 0).then(|| quote!(_w::reserve_for::<#count>(__writer);))
}

fn write_enum(ty: &Type<'_>, kind: TagKind) -> TokenStream {
    let (name, prelude, variants) = (&ty.name, prelude(ty), ty.variants());
    if variants.is_empty() {
        return quote!(match *self {});
    }
    let write_tag = |tag: &TokenStream| match kind {
        TagKind::Number => quote!(_w::write_number::<__I>(#tag, __writer, #name)),
        TagKind::Name => quote!(_w::write_name(#tag, __writer)),
    };
    // Named values share one write, so that choosing the tag becomes a table or nothing at all.
    let is_bare =
        variants.iter().all(|variant| variant.payload().is_empty() && variant.attrs.magic.is_empty());
    let arms = variants.iter().map(|variant| {
        let (ident, site, pattern) = (variant.ident, &variant.site, members(&variant.fields));
        let rest =
            [write_magic(&variant.attrs.magic, site), write_fields(ty, variant.payload(), &variant.fields)];
        let body = match (variant.other(), variant.fields.first()) {
            (Some(other), _) if other != kind => {
                let form = if kind == TagKind::Name { "name" } else { "number" };
                quote!(return _w::Err(_w::no_such_tag(#form, #site)))
            }
            (Some(TagKind::Name), Some(tag)) => {
                let (tag_type, tag) = (&tag.input.ty, local(tag));
                let write = statement(&quote!(<#tag_type as _w::OtherName<'_>>::write(#tag, __writer)));
                quote!({ #write #(#rest)* return _w::Ok(()); })
            }
            _ if is_bare => tag_of(variant, kind),
            _ => {
                let (reserve, write) =
                    (reserve(variant.payload()), statement(&write_tag(&tag_of(variant, kind))));
                quote!({ #reserve #write #(#rest)* _w::Ok(()) })
            }
        };
        quote!(Self::#ident #pattern => #body,)
    });
    let chosen = is_bare
        .then(|| tag_table(variants, kind))
        .flatten()
        .unwrap_or_else(|| quote!(match self { #(#arms)* }));
    let has_known_tag = variants.iter().any(|variant| {
        variant.other().is_none_or(|other| (other, kind) == (TagKind::Number, TagKind::Number))
    });
    if is_bare && has_known_tag {
        let write = write_tag(&quote!(__tag));
        quote!(#prelude let __tag = #chosen; #write)
    } else {
        quote!(#prelude #chosen)
    }
}

/// The number of a named value, if each has one small literal at every version. With the `other` variant set
/// apart and narrow numbers, the compiler turns the `match` into arithmetic and not into a jump for each variant.
fn tag_table(variants: &[Variant<'_>], kind: TagKind) -> Option<TokenStream> {
    let (mut arms, mut other, mut next) = (TokenStream::new(), None, 0);
    for variant in variants {
        let (ident, pattern) = (variant.ident, members(&variant.fields));
        let number = match (variant.other(), variant.tags(TagKind::Number).collect::<Vec<_>>().as_slice()) {
            (None, [tag]) if tag.range.key().is_none() => i64::try_from(integer(&tag.expr)?).ok()?,
            (Some(TagKind::Number), _) => {
                let tag = tag_of(variant, kind);
                other = Some(quote!(if let Self::#ident #pattern = self { #tag } else));
                next
            }
            _ => return None,
        };
        arms.extend(quote!(Self::#ident { .. } => #number,));
        next = number.wrapping_add(1);
    }
    (kind == TagKind::Number && variants.len() > 1)
        .then(|| quote!(#other { _w::i128::from(match self { #arms }) }))
}

/// The variant's tag at `__version`. It returns an error if there is none.
fn tag_of(variant: &Variant<'_>, kind: TagKind) -> TokenStream {
    if let (Some(_), Some(tag)) = (variant.other(), variant.fields.first()) {
        let (tag_type, tag) = (&tag.input.ty, local(tag));
        return quote!(<#tag_type as _w::OtherNumber>::number(#tag));
    }
    let tags: Vec<_> = variant.tags(kind).collect();
    let (site, ranges) = (&variant.site, tags.iter().map(|tag| encodings::range(&tag.range)));
    let missing = quote!(return _w::Err(_w::not_in_version(__version, &[#(#ranges),*], #site)));
    tags.iter().rev().fold(missing, |otherwise, tag| match (tag_value(tag), in_range(&tag.range)) {
        (value, Some(condition)) => quote!(if #condition { #value } else { #otherwise }),
        (value, None) => value,
    })
}

fn write_magic(constants: &[Magic], site: &str) -> TokenStream {
    let write = |magic: &Magic| {
        let arguments = encodings::magic_arguments(magic);
        let write = match &magic.value {
            MagicValue::Int(value, _) => {
                statement(&quote!(_w::write::<#arguments>(&#value, __writer, #site)))
            }
            MagicValue::Name(name) => {
                statement(&quote!(_w::write::<#arguments, &_w::str>(&#name, __writer, #site)))
            }
            MagicValue::Bytes(bytes) => quote!(__writer.write_bytes(#bytes);),
        };
        only_in(&magic.range, write)
    };
    constants.iter().map(write).collect()
}

/// `scope` holds the fields that expressions may name.
fn write_fields(ty: &Type<'_>, fields: &[Field<'_>], scope: &[Field<'_>]) -> TokenStream {
    let write = |field: &Field<'_>| {
        let write = field.attrs.skip.is_none().then(|| write_field(ty, field, scope));
        let as_read = rebind_as_read(field, scope);
        quote!(#write #as_read)
    };
    fields.iter().map(write).collect()
}

/// A field that isn't written is read as its default, so that is what later expressions must see of it.
fn rebind_as_read(field: &Field<'_>, scope: &[Field<'_>]) -> Option<TokenStream> {
    let is_skipped = field.attrs.skip.as_ref().map(|_| quote!(false));
    let conditions = [is_skipped, in_range(&field.attrs.range), condition(field, scope, Side::Encode)];
    let conditions: Vec<_> = conditions.into_iter().flatten().collect();
    let (value, field_type, default) = (local(field), &field.input.ty, default_value(field));
    (!conditions.is_empty() && field.is_named_in(scope)).then(|| {
        quote! {
            let __default: #field_type;
            let __is_written = true #(&& #conditions)*;
            let #value = if __is_written { #value } else { __default = #default; &__default };
        }
    })
}

/// For a `trailing` field with `some`: whether it or a later field has a value, so that the output must go on.
fn continues(field: &Field<'_>, scope: &[Field<'_>]) -> Option<TokenStream> {
    let rest = scope.iter().skip(field.index).filter(|field| field.attrs.skip.is_none());
    let has_value = |field: &Field<'_>| {
        let (attrs, value) = (&field.attrs, local(field));
        let guard = in_range(&attrs.range).into_iter();
        let has_value = if attrs.trailing.is_some() && attrs.encoding.is_bare_option() {
            quote!(_w::Option::is_some(#value))
        } else {
            quote!(true)
        };
        quote!(#(#guard &&)* #has_value)
    };
    let tests = rest.map(has_value);
    (field.attrs.trailing.is_some() && field.attrs.encoding.is_bare_option()).then(|| quote!(#(#tests)||*))
}

fn write_field(ty: &Type<'_>, field: &Field<'_>, scope: &[Field<'_>]) -> TokenStream {
    let (attrs, site, value) = (&field.attrs, &field.site, local(field));
    let count = count(field, scope, Side::Encode)
        .map(|count| statement(&quote!(_w::give_write_count(#count, __writer, #site))));
    let write =
        by_case(ty, field, |arguments| statement(&quote!(_w::write::<#arguments>(#value, __writer, #site))));
    let mut write = quote!(#count #write);
    if let Some(continues) = continues(field, scope) {
        write = quote!(if #continues { #write });
    }

    let differs = attrs.lossless.as_ref().map(|_| {
        let (field_type, default) = (&field.input.ty, default_value(field));
        quote!(<#field_type as _w::check::Comparable>::differs(#value, &#default))
    });
    let refusal = |test: Option<TokenStream>, error: TokenStream| {
        test.map(|test| quote!(else if #test { return _w::Err(#error); }))
    };
    if let (Some(holds), Some(Keyed { value: when, .. })) =
        (condition(field, scope, Side::Encode), &attrs.when)
    {
        let is_present = attrs.encoding.is_bare_option();
        let has_value = differs.clone().or_else(|| is_present.then(|| quote!(_w::Option::is_some(#value))));
        let when = text(when);
        let refusal = refusal(has_value, quote!(_w::not_written(#when, #site)));
        write = quote!(let __is_written = #holds; if __is_written { #write } #refusal);
    }
    if let Some(in_range) = in_range(&attrs.range) {
        let versions = encodings::range(&attrs.range);
        let refusal = refusal(differs, quote!(_w::not_in_version(__version, &[#versions], #site)));
        write = quote!(if #in_range { #write } #refusal);
    }
    let magic = write_magic(&attrs.magic, site);
    quote!(#magic #write)
}
