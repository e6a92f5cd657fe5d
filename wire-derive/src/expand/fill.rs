//! The in-place half of `Decode`: a placeholder, and a function that overwrites it field by field. It gives up
//! with `None` on anything unusual, and `decode` then has the last word.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::decode::{tag_pattern, tag_test};
use super::{by_case, default_value, encodings, in_range, local, members, only_in};
use crate::attr::{Magic, MagicValue, TagKind};
use crate::model::{Body, Field, Type, Variant};

/// The items for the impl of `Decode`.
pub(super) fn items(ty: &Type<'_>) -> TokenStream {
    let (placeholder, fill) = match (&ty.body, &ty.attrs.flags, &ty.attrs.oneof) {
        (Body::Struct(_), Some(flags), _) => {
            let form = encodings::int(flags.value);
            (
                Some(quote!(_w::Some(<Self as _w::Flags>::empty()))),
                Some(quote!(_w::fill_flags::<#form, Self>(self, __input))),
            )
        }
        (Body::Struct(fields), None, _) => (placeholder(ty, &quote!(Self), fields), fill_struct(ty, fields)),
        (_, _, oneof) => {
            let encoding = oneof.as_ref().map(|oneof| encodings::oneof(oneof.value));
            let known = ty.variants().iter().filter(|variant| variant.other().is_none());
            let smallest = known.min_by_key(|variant| variant.fields.len());
            let placeholder = smallest
                .and_then(|Variant { ident, fields, .. }| placeholder(ty, &quote!(Self::#ident), fields));
            (placeholder, Some(quote!(_w::fill::<#encoding, Self>(self, __input, __reader))))
        }
    };
    let (placeholder, fill) = (placeholder.into_iter(), fill.map(|body| method(&quote!(__fill), &body)));
    quote!(#(#[inline] fn placeholder() -> _w::Option<Self> { #placeholder })* #fill)
}

/// The method for the impl that reads an enum under one kind of tag.
pub(super) fn tagged(ty: &Type<'_>, kind: TagKind) -> TokenStream {
    let (name, take, encoding) = match kind {
        TagKind::Number => {
            (quote!(fill_numbered<__I: _w::Int>), quote!(take_number::<__I>), quote!(_w::OneOf<__I>))
        }
        TagKind::Name => (quote!(fill_named), quote!(take_name), quote!(_w::OneOf<_w::Name>)),
    };
    let exactly = quote!(_w::fill_exactly::<#encoding, Self>(self, __whole, __reader));
    let known: Vec<_> = ty.variants().iter().filter(|variant| variant.tags(kind).next().is_some()).collect();
    if known.is_empty() || ty.attrs.validate.is_some() {
        return method(&name, &quote!(let __whole = __input; #exactly));
    }
    // Names are sorted out by their length first, and then compared a word at a time.
    let subject = if kind == TagKind::Name { quote!(__tag.len()) } else { quote!(__tag) };
    let patterns = known.iter().map(|variant| pattern(variant, kind));
    let other = ty
        .variants()
        .iter()
        .find(|variant| (variant.other(), kind) == (Some(TagKind::Number), TagKind::Number));
    let unknown = match other
        .map(|variant| (variant.ident, variant.fields.as_slice(), variant.attrs.magic.as_slice()))
    {
        Some((ident, [tag], [])) => {
            let (member, tag_type) = (&tag.member, &tag.input.ty);
            let number = or_give_up(&quote!(<#tag_type as _w::OtherNumber>::from_number(__tag)));
            Some(quote!(Self::#ident { #member: #number }))
        }
        _ => None,
    };
    let choice = if known.iter().all(|variant| variant.fields.is_empty() && variant.attrs.magic.is_empty()) {
        // One store for all named values, so that choosing one becomes a table or nothing at all.
        let (idents, unknown) =
            (known.iter().map(|variant| variant.ident), unknown.unwrap_or_else(|| quote!(return #exactly)));
        quote! {
            let __value = match #subject { #(#patterns => Self::#idents {},)* _ => #unknown };
            _w::overwrite(self, __value);
            _w::Some(__input)
        }
    } else {
        let bodies = known
            .iter()
            .map(|variant| fill_variant(ty, variant, &exactly).unwrap_or_else(|| exactly.clone()));
        quote!(match #subject { #(#patterns => { #bodies })* _ => #exactly })
    };
    let (version, tag) = (version_binding(ty), or_give_up(&quote!(_w::#take(__input))));
    method(&name, &quote!(#version let __whole = __input; let (__tag, __input) = #tag; #choice))
}

fn method(name: &TokenStream, body: &TokenStream) -> TokenStream {
    quote! {
        #[inline]
        fn #name(&mut self, __input: &'__de [_w::u8], __reader: &mut _w::Reader<'__de>) -> _w::Filled<'__de> { #body }
    }
}

fn or_give_up(option: &TokenStream) -> TokenStream {
    quote!(match #option { _w::Some(__value) => __value, _w::None => return _w::None })
}

/// Moves `__input` past a part.
fn step(filled: &TokenStream) -> TokenStream {
    let rest = or_give_up(filled);
    quote!(__input = #rest;)
}

fn version_binding(ty: &Type<'_>) -> Option<TokenStream> {
    let version = or_give_up(&quote!(__reader.version()));
    (!ty.ranges().is_empty()).then(|| quote!(let __version = #version;))
}

fn pattern(variant: &Variant<'_>, kind: TagKind) -> TokenStream {
    let mut tags = variant.tags(kind);
    match (tags.next().and_then(|tag| tag.name().zip(Some(tag))), tags.next()) {
        (Some((name, tag)), None) => {
            let (len, test) = (Literal::usize_unsuffixed(name.len()), tag_test(tag));
            quote!(#len if #test)
        }
        _ => tag_pattern(variant, kind),
    }
}

/// An `Option` of the value with every field's placeholder. A skipped field's default might own memory, which
/// a placeholder must not, and a placeholder might be a value that `validate` forbids.
fn placeholder(ty: &Type<'_>, path: &TokenStream, fields: &[Field<'_>]) -> Option<TokenStream> {
    let value = |field: &Field<'_>| {
        let (member, arguments) = (&field.member, encodings::arguments(ty, field, &field.attrs.encoding));
        let value = or_give_up(&quote!(_w::placeholder::<#arguments>()));
        field.attrs.skip.is_none().then(|| quote!(#member: #value))
    };
    let values: Vec<_> = fields.iter().map(value).collect::<Option<_>>()?;
    ty.attrs.validate.is_none().then(|| quote!(_w::Some(#path { #(#values),* })))
}

fn fill_struct(ty: &Type<'_>, fields: &[Field<'_>]) -> Option<TokenStream> {
    let (version, pattern, steps) =
        (version_binding(ty), members(fields), steps(ty, &ty.attrs.magic, fields)?);
    // One check of the length up front lets the compiler drop those of the leading fields.
    let body = quote! {
        #version
        if __input.len() < <Self as _w::Decode<'__de>>::MIN_SIZE { return _w::None; }
        let Self #pattern = self;
        #steps
    };
    ty.attrs.validate.is_none().then_some(body)
}

/// `exactly` is for a variant that turns out to have no placeholder.
fn fill_variant(ty: &Type<'_>, variant: &Variant<'_>, exactly: &TokenStream) -> Option<TokenStream> {
    let (ident, pattern, steps) =
        (variant.ident, members(&variant.fields), steps(ty, &variant.attrs.magic, &variant.fields)?);
    let locals = variant.fields.iter().map(local);
    let placeholders =
        variant.fields.iter().map(|field| encodings::arguments(ty, field, &field.attrs.encoding));
    Some(quote! {
        #(let _w::Some(#locals) = _w::placeholder::<#placeholders>() else { return #exactly };)*
        _w::overwrite(self, Self::#ident #pattern);
        match self { Self::#ident #pattern => { #steps } #[allow(unreachable_patterns)] _ => _w::None }
    })
}

/// Fills the fields through their locals, and yields the rest of the input. Fields that depend on others are
/// left to the exact decoder.
fn steps(ty: &Type<'_>, magic: &[Magic], fields: &[Field<'_>]) -> Option<TokenStream> {
    let fill = |field: &Field<'_>| {
        let (attrs, slot) = (&field.attrs, local(field));
        if attrs.when.is_some() || attrs.count.is_some() || attrs.skip.is_some() {
            return None;
        }
        let helper = if attrs.cases.is_empty() { quote!(fill) } else { quote!(fill_anew) };
        let mut fill = by_case(ty, field, |arguments| {
            step(&quote!(_w::#helper::<#arguments>(#slot, __input, __reader)))
        });
        let has_input = attrs.trailing.as_ref().map(|_| quote!(!__input.is_empty()));
        let conditions: Vec<_> = [in_range(&attrs.range), has_input].into_iter().flatten().collect();
        if !conditions.is_empty() {
            let default = default_value(field);
            fill = quote!(if #(#conditions)&&* { #fill } else { _w::overwrite(#slot, #default); });
        }
        let magic = skip_magic(&attrs.magic);
        Some(quote!(#magic #fill))
    };
    let fills: Vec<_> = fields.iter().map(fill).collect::<Option<_>>()?;
    if magic.is_empty() && fills.is_empty() {
        return Some(quote!(_w::Some(__input)));
    }
    let magic = skip_magic(magic);
    Some(quote!(let mut __input = __input; #magic #(#fills)* _w::Some(__input)))
}

fn skip_magic(constants: &[Magic]) -> TokenStream {
    let skip = |magic: &Magic| {
        let arguments = encodings::magic_arguments(magic);
        let skip = step(&match &magic.value {
            MagicValue::Int(value, _) => quote!(_w::skip_number::<#arguments>(#value, __input, __reader)),
            MagicValue::Name(name) => quote!(_w::skip_name::<#arguments>(#name, __input, __reader)),
            MagicValue::Bytes(bytes) => quote!(__input.strip_prefix(#bytes)),
        });
        only_in(&magic.range, skip)
    };
    constants.iter().map(skip).collect()
}
