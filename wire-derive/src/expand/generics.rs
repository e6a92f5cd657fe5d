//! The headers of the impls, and the bounds in them.

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{GenericParam, Generics, Lifetime, LifetimeParam};

use super::encodings::field_encoding;
use crate::attr::TagKind;
use crate::model::Type;
use crate::tokens::find_name;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Encode,
    Decode,
    Describe,
}

/// Whether `tokens` name one of the type's type or const parameters.
pub(super) fn is_generic(ty: &Type<'_>, tokens: &TokenStream) -> bool {
    let generics = &ty.input.generics;
    let mut names = generics
        .type_params()
        .map(|param| &param.ident)
        .chain(generics.const_params().map(|param| &param.ident));
    names.any(|name| find_name(tokens, name).is_some() || names_self(ty, tokens))
}

fn names_self(ty: &Type<'_>, tokens: &TokenStream) -> bool {
    [&ty.input.ident, &Ident::new("Self", Span::call_site())]
        .iter()
        .any(|name| find_name(tokens, name).is_some())
}

/// Adds `'__de`, the lifetime of the input, which outlives all that the type borrows.
pub(super) fn with_input_lifetime(generics: &Generics) -> Generics {
    let mut input = LifetimeParam::new(Lifetime::new("'__de", Span::call_site()));
    input.bounds.extend(generics.lifetimes().map(|param| param.lifetime.clone()));
    let mut generics = generics.clone();
    generics.params.insert(0, GenericParam::Lifetime(input));
    generics
}

/// `impl<..> Trait for Type<..> where ..`.
pub(super) fn impl_header(ty: &Type<'_>, side: Side, name: &TokenStream) -> TokenStream {
    let (ident, generics) = (&ty.input.ident, &ty.input.generics);
    let (params, arguments, own) = generics.split_for_impl();
    let params = match side {
        Side::Decode => with_input_lifetime(generics).split_for_impl().0.into_token_stream(),
        Side::Encode | Side::Describe => params.into_token_stream(),
    };
    let mut bounds: Vec<_> =
        own.iter().flat_map(|own| &own.predicates).map(ToTokens::into_token_stream).collect();
    match &ty.attrs.bound {
        Some(given) => bounds.extend(given.value.iter().map(ToTokens::into_token_stream)),
        None if generics.params.is_empty() => {}
        None => bounds.extend(inferred_bounds(ty, side)),
    }
    let keyword = (!bounds.is_empty()).then(|| quote!(where));
    quote!(impl #params _w::#name for #ident #arguments #keyword #(#bounds),*)
}

/// Each generic field must fit its encoding. A field that holds the type itself gets no bound, which would
/// send the compiler in a circle; the other fields' bounds are what it needs.
fn inferred_bounds(ty: &Type<'_>, side: Side) -> Vec<TokenStream> {
    let mut bounds = Vec::new();
    for field in ty.encoded_fields() {
        let field_type = field.input.ty.to_token_stream();
        for encoding in field.attrs.encodings().map(|encoding| field_encoding(field, encoding)) {
            if is_generic(ty, &quote!(#encoding #field_type)) && !names_self(ty, &field_type) {
                bounds.push(field_bound(side, &encoding, &field_type));
            }
        }
    }
    // A parameter that such a field holds beside the type is taken to be in its own encoding.
    for param in ty.input.generics.type_params().map(|param| &param.ident) {
        let mut types = ty.encoded_fields().map(|field| field.input.ty.to_token_stream());
        if types.any(|field_type| names_self(ty, &field_type) && names_beside_self(ty, field_type, param)) {
            bounds.push(match side {
                Side::Encode => quote!(#param: _w::Encode),
                Side::Decode => quote!(#param: _w::Decode<'__de>),
                Side::Describe => quote!(#param: _w::Describe),
            });
        }
    }
    if side != Side::Describe {
        bounds.extend(absence_bounds(ty, side));
    }
    for variant in ty.variants().iter().filter(|_| side != Side::Describe) {
        let tag_type = variant
            .fields
            .first()
            .map(|field| field.input.ty.to_token_stream())
            .filter(|tag| is_generic(ty, tag));
        bounds.extend(tag_type.zip(variant.other()).map(|(tag_type, kind)| match (kind, side) {
            (TagKind::Number, _) => quote!(#tag_type: _w::OtherNumber),
            (TagKind::Name, Side::Decode) => quote!(#tag_type: _w::OtherName<'__de>),
            (TagKind::Name, _) => quote!(#tag_type: _w::OtherName<'static>),
        }));
    }
    bounds
}

/// Whether `tokens` name `param` other than as an argument of the type itself.
fn names_beside_self(ty: &Type<'_>, tokens: TokenStream, param: &Ident) -> bool {
    let (mut depth, mut follows_self) = (0_usize, false);
    tokens.into_iter().any(|token| {
        let is_own_list = std::mem::take(&mut follows_self) || depth > 0;
        match token {
            TokenTree::Punct(punct) if punct.as_char() == '<' && is_own_list => depth += 1,
            TokenTree::Punct(punct) if punct.as_char() == '>' => depth = depth.saturating_sub(1),
            TokenTree::Group(group) if depth == 0 => return names_beside_self(ty, group.stream(), param),
            TokenTree::Ident(ident) if depth == 0 && ident == *param => return true,
            TokenTree::Ident(ident) => follows_self = ident == ty.input.ident,
            _ => {}
        }
        false
    })
}

/// What generic fields that can be left out need: `Default` to stand in, and `PartialEq` for `lossless`.
fn absence_bounds(ty: &Type<'_>, side: Side) -> Vec<TokenStream> {
    let mut bounds = Vec::new();
    for (field, scope) in ty.scopes().flat_map(|scope| scope.iter().map(move |field| (field, scope))) {
        let (attrs, field_type) = (&field.attrs, field.input.ty.to_token_stream());
        if !is_generic(ty, &field_type) {
            continue;
        }
        let is_left_out = attrs.skip.is_some() || attrs.range.key().is_some() || attrs.when.is_some();
        let uses_default = match side {
            Side::Encode => attrs.lossless.is_some() || is_left_out && field.is_named_in(scope),
            _ => is_left_out || attrs.trailing.is_some(),
        };
        if uses_default && attrs.default.is_none() {
            bounds.push(quote!(#field_type: _w::Default));
        }
        if side == Side::Encode && attrs.lossless.is_some() {
            bounds.push(quote!(#field_type: ::core::cmp::PartialEq));
        }
    }
    bounds
}

fn field_bound(side: Side, encoding: &TokenStream, field_type: &TokenStream) -> TokenStream {
    match side {
        Side::Encode => quote!(#encoding: _w::EncodeAs<#field_type>),
        Side::Decode => quote!(#encoding: _w::DecodeAs<'__de, #field_type>),
        Side::Describe => quote!(#encoding: _w::DescribeAs<#field_type>),
    }
}
