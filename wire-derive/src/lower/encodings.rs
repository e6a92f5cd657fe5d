//! Turns the keys of an encoding into its type: `optional, varuint` into `Optional<VarUint>`.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::Lit;
use syn::spanned::Spanned;

use crate::attr::{Encoding, Int, Keyed, Leaf, NumberForm, TagForm};
use crate::model::Field;
use crate::tokens::{pointing_at, spelled_argument};

/// The encoding `unchecked`, named through a trait that says what is wrong if the field's type doesn't fit it.
pub(super) fn checked(field: &Field<'_>, encoding: &Encoding, unchecked: &TokenStream) -> TokenStream {
    let field_type = &field.input.ty;
    // The path must span the same tokens as the type, or the compiler reports the mistake for each.
    let last = field_type.to_token_stream().into_iter().last().map_or(field_type.span(), |last| last.span());
    let through = |encoding: TokenStream, check: &str| {
        let check = Ident::new(check, field_type.span());
        let start = quote_spanned!(field_type.span()=> <#field_type as _w::check::#check<'_, #encoding>>);
        let end = quote_spanned!(last=> ::Encoding);
        quote!(#start #end)
    };
    if encoding.has_with() {
        return ["EncodedField", "DecodedField", "DescribedField"]
            .into_iter()
            .fold(unchecked.clone(), through);
    }
    through(unchecked.clone(), check_for(field, encoding))
}

/// The trait whose message best explains a field that doesn't fit its encoding. All accept the same fields.
fn check_for(field: &Field<'_>, encoding: &Encoding) -> &'static str {
    let is_optional = encoding.optional.is_some() || encoding.some.is_some();
    match encoding.leaf.as_ref().map(|leaf| &leaf.value) {
        _ if is_optional => "OptionalField",
        _ if spelled_argument(&field.input.ty, "Option").is_some() => "OptionField",
        Some(Leaf::VarUint) => "VarUintField",
        Some(Leaf::VarInt) => "VarIntField",
        Some(Leaf::Le | Leaf::Be) => "EndianField",
        Some(Leaf::As(_)) => "AsField",
        Some(Leaf::OneOf(TagForm::Int(_))) => "NumberedField",
        Some(Leaf::OneOf(TagForm::Name)) => "NamedField",
        None if field.attrs.count.is_some() || encoding.sequence_keys().next().is_some() => "SeqField",
        Some(Leaf::With(_)) | None => "PlainField",
    }
}

/// `is_counted` is whether the field has `count`, which gives its outermost sequence a length.
pub(super) fn encoding_type(encoding: &Encoding, is_counted: bool) -> TokenStream {
    let value = match encoding.inside_some() {
        Some(inside) => encoding_type(inside, is_counted),
        None => value_encoding(encoding, is_counted),
    };
    match (&encoding.optional, &encoding.some) {
        (Some(_), _) => quote!(_w::encoding::Optional<#value>),
        (None, Some(_)) => quote!(_w::encoding::Present<#value>),
        (None, None) => value,
    }
}

fn value_encoding(encoding: &Encoding, is_counted: bool) -> TokenStream {
    let mut tokens = match encoding.leaf.as_ref().map(|leaf| &leaf.value) {
        Some(Leaf::VarUint) => quote!(_w::encoding::VarUint),
        Some(Leaf::VarInt) => quote!(_w::encoding::VarInt),
        Some(Leaf::Le) => quote!(_w::encoding::Le),
        Some(Leaf::Be) => quote!(_w::encoding::Be),
        Some(Leaf::As(form)) => int(*form),
        Some(Leaf::With(ty)) => ty.to_token_stream(),
        Some(Leaf::OneOf(form)) => oneof(*form),
        None if is_counted || encoding.sequence_keys().next().is_some() => sequence(encoding, is_counted),
        None => quote!(_w::encoding::Plain),
    };
    if let Some(Keyed { value: times, .. }) = &encoding.repeat {
        tokens = quote!(_w::encoding::Repeat<{ #times }, #tokens>);
    }
    if let Some(sized) = &encoding.sized {
        let form = int(sized.value);
        tokens = quote!(_w::encoding::Framed<#form, #tokens>);
    }
    tokens
}

pub(super) fn sequence(encoding: &Encoding, is_counted: bool) -> TokenStream {
    let mut length = match encoding.len.as_ref().map(|len| len.value) {
        Some(Some(form)) => int(form),
        Some(None) => quote!(_w::encoding::Rest),
        None if is_counted => quote!(_w::Given),
        None => quote!(_w::encoding::Auto),
    };
    if let Some(Keyed { value: max, .. }) = &encoding.max {
        length = quote!(_w::encoding::Max<{ #max }, #length>);
    }
    let nested = |slot: &Option<Keyed<Box<Encoding>>>| {
        slot.as_ref()
            .map_or_else(|| quote!(_w::encoding::Plain), |nested| encoding_type(&nested.value, false))
    };
    if encoding.key.is_some() || encoding.value.is_some() {
        let (key, value) = (nested(&encoding.key), nested(&encoding.value));
        return quote!(_w::encoding::Seq<#length, _w::encoding::Pair<#key, #value>>);
    }
    let each = nested(&encoding.each);
    quote!(_w::encoding::Seq<#length, #each>)
}

pub(crate) fn int(int: Int) -> TokenStream {
    let ty = format_ident!("{}{}", if int.signed { "i" } else { "u" }, int.bits);
    let form = match (int.form, int.signed) {
        (NumberForm::Le, _) => quote!(Le),
        (NumberForm::Be, _) => quote!(Be),
        (NumberForm::Variable, false) => quote!(VarUint),
        (NumberForm::Variable, true) => quote!(VarInt),
    };
    quote!(_w::encoding::As<_w::#ty, _w::encoding::#form>)
}

pub(super) fn oneof(form: TagForm) -> TokenStream {
    let tag = match form {
        TagForm::Int(form) => int(form),
        TagForm::Name => quote!(_w::encoding::Name),
    };
    quote!(_w::encoding::OneOf<#tag>)
}

/// `E, T` for a `magic` number of the type `ty`.
pub(super) fn number_constant(literal: &Lit, ty: &Ident, encoding: &Encoding) -> TokenStream {
    let check = match encoding.leaf.as_ref().map(|leaf| &leaf.value) {
        Some(Leaf::VarUint) => quote!(VarUintField),
        Some(Leaf::VarInt) => quote!(VarIntField),
        _ => quote!(PlainField),
    };
    let encoding = encoding_type(encoding, false);
    quote_spanned!(pointing_at(literal)=> <_w::#ty as _w::check::#check<'_, #encoding>>::Encoding, _w::#ty)
}
