//! `Decode`.

use proc_macro2::TokenStream;
use quote::quote;

use super::encodings::{self, tag_value};
use super::generics::Side;
use super::{
    attempt, by_case, condition, count, default_value, fill, impl_block, in_range, local, members, only_in,
    validation, version_binding,
};
use crate::attr::{Magic, MagicValue, Tag, TagKind};
use crate::model::{Body, Field, Type, Variant};

pub(super) fn impls(ty: &Type<'_>) -> TokenStream {
    let name = &ty.name;
    let (min_size, body) = match (&ty.body, &ty.attrs.flags, &ty.attrs.oneof) {
        (Body::Struct(_), Some(flags), _) => {
            let form = encodings::int(flags.value);
            (quote!(1), quote!(_w::read_flags::<#form, Self>(__reader, #name)))
        }
        (Body::Struct(fields), None, _) => {
            let version = version_binding(ty, &quote!(__reader));
            let start = ty.attrs.validate.as_ref().map(|_| quote!(let __start = __reader.position();));
            let value = read_body(ty, &quote!(Self), &ty.attrs.magic, name, fields, fields);
            (min_size(ty), quote!(#version #start #value))
        }
        (_, _, oneof) => {
            let encoding = oneof.as_ref().map(|oneof| encodings::oneof(oneof.value));
            (quote!(1), quote!(<#encoding as _w::DecodeAs<'__de, Self>>::decode(__reader)))
        }
    };
    let (decode, in_place) = (method(&quote!(decode), &body), fill::items(ty));
    let mut impls = impl_block(
        ty,
        Side::Decode,
        &quote!(Decode<'__de>),
        &quote!(const MIN_SIZE: _w::usize = #min_size; #decode #in_place),
    );
    if ty.has_tags(TagKind::Number) {
        let mut decode = method(&quote!(decode_numbered<__I: _w::Int>), &read_numbered(ty));
        decode.extend(fill::tagged(ty, TagKind::Number));
        impls.extend(impl_block(ty, Side::Decode, &quote!(DecodeNumbered<'__de>), &decode));
    }
    if ty.has_tags(TagKind::Name) {
        let mut decode = method(&quote!(decode_named), &read_named(ty));
        decode.extend(fill::tagged(ty, TagKind::Name));
        impls.extend(impl_block(ty, Side::Decode, &quote!(DecodeNamed<'__de>), &decode));
    }
    impls
}

fn method(name: &TokenStream, body: &TokenStream) -> TokenStream {
    quote!(fn #name(__reader: &mut _w::Reader<'__de>) -> _w::Result<Self> { #body })
}

/// Counts only the fields that are always there, in one encoding.
fn min_size(ty: &Type<'_>) -> TokenStream {
    let is_constant = |field: &&Field<'_>| {
        let attrs = &field.attrs;
        attrs.range.key().is_none()
            && attrs.when.is_none()
            && attrs.trailing.is_none()
            && attrs.cases.is_empty()
    };
    let sizes = ty
        .encoded_fields()
        .filter(is_constant)
        .map(|field| encodings::arguments(ty, field, &field.attrs.encoding));
    quote!(0 #(+ _w::min_size::<#sizes>())*)
}

fn read_numbered(ty: &Type<'_>) -> TokenStream {
    let (name, version) = (&ty.name, version_binding(ty, &quote!(__reader)));
    let tag = attempt(&quote!(_w::read_number::<__I>(__reader, #name)));
    let arms = known_arms(ty, TagKind::Number);
    let fallback = read_other(
        ty,
        TagKind::Number,
        |tag| quote!(<#tag as _w::OtherNumber>::keep(__tag, __reader, __start, #name)),
    )
    .unwrap_or_else(|| quote!(_w::Err(_w::unknown_number(__tag, __reader, __start, #name))));
    quote! {
        #version
        let __start = __reader.position();
        let __tag = #tag;
        match __tag { #arms _ => #fallback }
    }
}

fn read_named(ty: &Type<'_>) -> TokenStream {
    let (name, version) = (&ty.name, version_binding(ty, &quote!(__reader)));
    let found = attempt(&quote!(_w::read_name(__reader, #name)));
    let arms = known_arms(ty, TagKind::Name);
    let fallback = read_other(
        ty,
        TagKind::Name,
        |tag| quote!(<#tag as _w::OtherName<'_>>::keep(__found, __input, __reader, #name)),
    )
    .unwrap_or_else(|| quote!(_w::Err(_w::unknown_name(__found, __reader, __start, #name))));
    let choice = if ty.attrs.ignore_case.is_some() {
        let names = ty.variants().iter().flat_map(|variant| variant.tags(TagKind::Name)).map(|tag| {
            let (name, exists) = (tag_value(tag), in_range(&tag.range).unwrap_or_else(|| quote!(true)));
            quote!((#name, #exists))
        });
        let folded = attempt(&quote!(_w::fold_case(__tag, &[#(#names),*], __reader, __start, #name)));
        quote! {
            let mut __tag = __found;
            loop {
                return match __tag {
                    #arms
                    _ => {
                        let __folded = #folded;
                        if let _w::Some(__name) = __folded {
                            __tag = __name;
                            continue;
                        }
                        #fallback
                    }
                };
            }
        }
    } else {
        quote!(let __tag = __found; match __tag { #arms _ => #fallback })
    };
    quote! {
        #version
        let (__start, __input) = (__reader.position(), __reader.rest());
        let __found = #found;
        #choice
    }
}

/// One arm for each variant, so that its body is written once however many tags it has.
fn known_arms(ty: &Type<'_>, kind: TagKind) -> TokenStream {
    let arm = |variant: &Variant<'_>| {
        let (pattern, body) = (tag_pattern(variant, kind), read_variant(ty, variant));
        quote!(#pattern => { #body })
    };
    ty.variants().iter().filter(|variant| variant.tags(kind).next().is_some()).map(arm).collect()
}

/// A pattern and guard that match `__tag` against the variant's tags of one kind.
pub(super) fn tag_pattern(variant: &Variant<'_>, kind: TagKind) -> TokenStream {
    match variant.tags(kind).collect::<Vec<_>>().as_slice() {
        [tag] if kind == TagKind::Number && tag.is_literal() => {
            let (value, guard) = (tag_value(tag), in_range(&tag.range).into_iter());
            quote!(#value #(if #guard)*)
        }
        tags => {
            let tests = tags.iter().map(|tag| tag_test(tag));
            quote!(_ if #(#tests)||*)
        }
    }
}

/// Whether `__tag` is this tag, at `__version`.
pub(super) fn tag_test(tag: &Tag) -> TokenStream {
    let (value, guard) = (tag_value(tag), in_range(&tag.range).into_iter());
    let is_equal =
        if tag.kind == TagKind::Name { quote!(_w::is_name(__tag, #value)) } else { quote!(__tag == #value) };
    quote!(#is_equal #(&& #guard)*)
}

/// Reads the `other` variant, if there is one. `keep` is given the type of its tag field.
fn read_other(ty: &Type<'_>, kind: TagKind, keep: impl Fn(&syn::Type) -> TokenStream) -> Option<TokenStream> {
    let variant = ty.variants().iter().find(|variant| variant.other() == Some(kind))?;
    let tag = variant.fields.first()?;
    let (local, kept, body) = (local(tag), attempt(&keep(&tag.input.ty)), read_variant(ty, variant));
    Some(quote!({ let #local = #kept; #body }))
}

fn read_variant(ty: &Type<'_>, variant: &Variant<'_>) -> TokenStream {
    let ident = variant.ident;
    read_body(
        ty,
        &quote!(Self::#ident),
        &variant.attrs.magic,
        &variant.site,
        variant.payload(),
        &variant.fields,
    )
}

/// Reads the constants and the `unread` ones of `fields`, then builds and validates the value.
fn read_body(
    ty: &Type<'_>,
    path: &TokenStream,
    magic: &[Magic],
    site: &str,
    unread: &[Field<'_>],
    fields: &[Field<'_>],
) -> TokenStream {
    let (magic, members) = (read_magic(ty, magic, site), members(fields));
    let reads = unread.iter().map(|field| read_field(ty, field, fields));
    let finish = match validation(ty, &quote!(&__decoded), &quote!(__start)) {
        None => quote!(_w::Ok(#path #members)),
        Some(validation) => {
            let check = attempt(&validation);
            quote!(let __decoded = #path #members; #check; _w::Ok(__decoded))
        }
    };
    quote!(#magic #(#reads)* #finish)
}

fn read_magic(ty: &Type<'_>, constants: &[Magic], site: &str) -> TokenStream {
    let read = |magic: &Magic| {
        let (arguments, ignore_case) = (encodings::magic_arguments(magic), ty.attrs.ignore_case.is_some());
        let check = attempt(&match &magic.value {
            MagicValue::Int(value, _) => quote!(_w::expect_number::<#arguments>(#value, __reader, #site)),
            MagicValue::Name(name) => {
                quote!(_w::expect_name::<#arguments>(#name, #ignore_case, __reader, #site))
            }
            MagicValue::Bytes(bytes) => quote!(_w::expect_bytes(#bytes, __reader, #site)),
        });
        only_in(&magic.range, quote!(#check;))
    };
    constants.iter().map(read).collect()
}

fn read_field(ty: &Type<'_>, field: &Field<'_>, scope: &[Field<'_>]) -> TokenStream {
    let (attrs, site, local, field_type) = (&field.attrs, &field.site, local(field), &field.input.ty);
    if attrs.skip.is_some() {
        let default = default_value(field);
        return quote!(let #local: #field_type = #default;);
    }
    let mut value = by_case(ty, field, |arguments| attempt(&quote!(_w::read::<#arguments>(__reader, #site))));
    if let Some(count) = count(field, scope, Side::Decode) {
        let give = attempt(&quote!(_w::give_read_count(#count, __reader, #site)));
        value = quote!({ #give; #value });
    }
    let has_input = attrs.trailing.as_ref().map(|_| quote!(!__reader.rest().is_empty()));
    let conditions: Vec<_> = [in_range(&attrs.range), has_input, condition(field, scope, Side::Decode)]
        .into_iter()
        .flatten()
        .collect();
    if !conditions.is_empty() {
        let default = default_value(field);
        value =
            quote!({ let __is_read = true #(&& #conditions)*; if __is_read { #value } else { #default } });
    }
    let magic = read_magic(ty, &attrs.magic, site);
    quote!(#magic let #local = #value;)
}
