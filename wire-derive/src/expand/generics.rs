//! The headers of the impls, and the bounds in them.

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{GenericParam, Generics, Lifetime, LifetimeParam};

use crate::attr::TagKind;
use crate::lower::{Case, Codec, Context, Field, Step, Visited, flattened};
use crate::model::{Role, Type};
use crate::tokens::{find_name, replace_lifetimes};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Encode,
    Decode,
    Describe,
    /// The same, for any byte order `__O`.
    DescribeIn,
    Visit,
    /// An impl that needs nothing of the fields.
    Neither,
}

/// Adds `'__de`, the lifetime of the input, which outlives all that the type borrows.
pub(super) fn with_input_lifetime(generics: &Generics) -> Generics {
    let mut input = LifetimeParam::new(Lifetime::new("'__de", Span::call_site()));
    input.bounds.extend(generics.lifetimes().map(|param| param.lifetime.clone()));
    let mut generics = generics.clone();
    generics.params.insert(0, GenericParam::Lifetime(input));
    generics
}

/// Adds `'__context` if the `name` of a trait has it. What the context borrows outlives it.
pub(super) fn with_context_lifetime(generics: &Generics, name: &TokenStream, ty: &Type<'_>) -> Generics {
    let mut generics = generics.clone();
    let lifetime = Lifetime::new("'__context", Span::call_site());
    if find_name(name, &lifetime.ident).is_none() {
        return generics;
    }
    let is_in_context = |name: &Ident| ty.attrs.context().iter().any(|it| find_name(&it.ty, name).is_some());
    for param in &mut generics.params {
        match param {
            GenericParam::Type(it) if is_in_context(&it.ident) => {
                it.bounds.push(syn::parse_quote!(#lifetime))
            }
            GenericParam::Lifetime(it) if is_in_context(&it.lifetime.ident) => {
                it.bounds.push(lifetime.clone())
            }
            _ => {}
        }
    }
    generics.params.insert(0, GenericParam::Lifetime(LifetimeParam::new(lifetime)));
    generics
}

/// `impl<..> Trait for Type<..> where ..`.
pub(super) fn impl_header(codec: &Codec<'_>, side: Side, name: &TokenStream) -> TokenStream {
    let ty = codec.ty;
    let (ident, generics) = (&ty.input.ident, &ty.input.generics);
    let (_, arguments, own) = generics.split_for_impl();
    let mut params = if side == Side::Decode { with_input_lifetime(generics) } else { generics.clone() };
    if side == Side::DescribeIn {
        params.params.push(syn::parse_quote!(__O: _w::Order));
    }
    let params = with_context_lifetime(&params, name, ty);
    let (params, ..) = params.split_for_impl();
    let mut bounds: Vec<_> =
        own.iter().flat_map(|own| &own.predicates).map(ToTokens::into_token_stream).collect();
    match &ty.attrs.bound {
        Some(given) => bounds.extend(given.value.iter().map(ToTokens::into_token_stream)),
        None if generics.params.is_empty() => {}
        None => bounds.extend(inferred_bounds(codec, side)),
    }
    bounds.extend(decoder_bound(codec).filter(|_| side == Side::Encode));
    let bounds = match find_name(name, &Ident::new("__context", Span::call_site())) {
        Some(_) => bounds,
        None => bounds.into_iter().map(with_static_context).collect(),
    };
    let keyword = (!bounds.is_empty()).then(|| quote!(where));
    quote!(impl #params _w::#name for #ident #arguments #keyword #(#bounds),*)
}

/// A context's defaults borrow nothing.
fn with_static_context(tokens: TokenStream) -> TokenStream {
    replace_lifetimes(tokens, &[&Ident::new("__context", Span::call_site())], "static")
}

/// The encoder of a generic type with `validate` or `in_turn` may read the whole value back, so it needs the type's decoders.
fn decoder_bound(codec: &Codec<'_>) -> Option<TokenStream> {
    let ty = codec.ty;
    if codec.validate.is_none() && !codec.is_in_turn || !codec.decodes || !ty.is_generic(&quote!(Self)) {
        return None;
    }
    let tagged = codec.tag_kinds().iter().map(|&kind| codec.tagged_decode_trait(kind));
    // Under this bound the compiler no longer looks the context up in the impl, so the bound must name it.
    let context =
        codec.context.iter().map(|Context { ty, loan, .. }| quote!(HasContext<#loan, Context = #ty>));
    let traits = tagged.chain([codec.decode_trait()]).chain(context);
    Some(ty.with_lifetime(quote!(for<'__de> Self: #(_w::#traits)+*), "__de"))
}

/// What the steps need of the type's parameters.
fn inferred_bounds(codec: &Codec<'_>, side: Side) -> Vec<TokenStream> {
    let ty = codec.ty;
    let steps = codec.shape.bodies().flat_map(|body| flattened(&body.steps));
    let steps = steps.filter(|_| side != Side::Neither);
    let mut bounds: Vec<_> = steps.flat_map(|step| step_bounds(codec, step, side)).collect();
    for other in codec.shape.arms().iter().filter_map(|arm| arm.other.as_ref()) {
        let tag_type = other.slot.ty.to_token_stream();
        let bound = match (other.kind, side) {
            (_, Side::Describe | Side::DescribeIn | Side::Visit) => None,
            (TagKind::Number, _) => Some(quote!(#tag_type: _w::tags::OtherNumber)),
            (TagKind::Name, Side::Neither) => None,
            (TagKind::Name, Side::Decode) => Some(quote!(#tag_type: _w::tags::OtherName<'__de>)),
            (TagKind::Name, Side::Encode) => Some(quote!(#tag_type: _w::tags::OtherName<'static>)),
        };
        bounds.extend(bound.filter(|_| ty.is_generic(&tag_type)));
    }
    bounds
}

fn step_bounds(codec: &Codec<'_>, step: &Step<'_>, side: Side) -> Vec<TokenStream> {
    let ty = codec.ty;
    let (slot, mut bounds, can_be_absent, is_compared) = match step {
        Step::Constant(_)
        | Step::Sized { .. }
        | Step::Origin { .. }
        | Step::Guard(..)
        | Step::Bits(_)
        | Step::Start
        | Step::Mark(_)
        | Step::Derived(_)
        | Step::Padding { .. } => return Vec::new(),
        Step::Skipped(slot, _) => (slot, Vec::new(), side != Side::Visit, false),
        Step::Field(field) => {
            let presence = &field.presence;
            let can_be_absent = match side {
                Side::Encode => presence.can_be_unwritten(),
                Side::Visit => !field.own.versions.is_all(),
                Side::Decode | Side::Describe | Side::DescribeIn | Side::Neither => !presence.is_always(),
            };
            (&field.slot, encoding_bounds(codec, field, side), can_be_absent, is_compared(field))
        }
    };
    let field_type = slot.ty.to_token_stream();
    let uses_default = match side {
        Side::Encode => is_compared || can_be_absent && slot.is_named,
        Side::Decode | Side::Visit => can_be_absent,
        Side::Describe | Side::DescribeIn | Side::Neither => false,
    };
    if ty.is_generic(&field_type) {
        bounds.extend((uses_default && slot.default.is_none()).then(|| quote!(#field_type: _w::Default)));
        let is_compared = side == Side::Encode && is_compared || side == Side::Visit && can_be_absent;
        bounds.extend(is_compared.then(|| quote!(#field_type: _w::PartialEq)));
    }
    bounds
}

/// Whether the encoder compares the field with its default.
fn is_compared(field: &Field<'_>) -> bool {
    let has_own_default = field.slot.default.is_some();
    field.is_lossless || if field.own.is_bare_option { has_own_default } else { field.presence.is_trailing() }
}

/// A generic field must fit its encodings. One that holds the type itself gets no such bound, which would send the
/// compiler in a circle. Any parameter that it holds beside the type is taken to be in its own encoding.
fn encoding_bounds(codec: &Codec<'_>, field: &Field<'_>, side: Side) -> Vec<TokenStream> {
    let ty = codec.ty;
    let field_type = field.slot.ty.to_token_stream();
    if !ty.is_named_in(&field_type) || matches!(field.slot.role, Role::Whole) {
        if side == Side::Visit {
            return if field.slot.member().is_some() { visit_bounds(ty, field) } else { Vec::new() };
        }
        let generic = field.all_cases().filter(|case| case.is_generic);
        let is_reread = side == Side::Encode && field.is_reread && codec.decodes;
        let bounds = generic.flat_map(|case| {
            let reread = is_reread.then(|| reread_bound(ty, case, &field_type));
            [field_bound(side, case, &field_type)].into_iter().chain(reread)
        });
        return bounds.collect();
    }
    let params = ty.input.generics.type_params().map(|param| &param.ident);
    let bound = |param| match side {
        Side::Encode => quote!(#param: _w::Encode),
        Side::Decode => quote!(#param: _w::Decode<'__de>),
        Side::Visit => quote!(#param: _w::Visit),
        Side::Describe | Side::DescribeIn | Side::Neither => quote!(#param: _w::Describe),
    };
    params.filter(|param| names_beside_self(ty, field_type.clone(), param)).map(bound).collect()
}

fn visit_bounds(ty: &Type<'_>, field: &Field<'_>) -> Vec<TokenStream> {
    let field_type = field.slot.ty;
    let bounds = field.visits.iter().flat_map(|(_, how)| match how {
        Visited::Itself => vec![quote!(#field_type: _w::Visit)],
        Visited::Via(via) => vec![quote!(#via: _w::Visit), quote!(#field_type: _w::visit::Via<#via>)],
        Visited::Nothing => Vec::new(),
    });
    bounds.filter(|bound| ty.is_generic(bound)).collect()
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

/// The encoder reads the field back from a copy of its bytes, which lives less long than anything that the field borrows.
fn reread_bound(ty: &Type<'_>, case: &Case<'_>, field_type: &TokenStream) -> TokenStream {
    let (encoding, args) = (&case.encoding, case.args.ty_for(&quote!('__lent), &quote!('__de)));
    ty.with_lifetime(quote!(for<'__lent, '__de> #encoding: _w::DecodeAs<'__de, #field_type, #args>), "__de")
}

fn field_bound(side: Side, case: &Case<'_>, field_type: &TokenStream) -> TokenStream {
    let input = if side == Side::Decode { quote!('__de) } else { quote!('static) };
    let (encoding, args) = (&case.encoding, case.args.ty_for(&quote!('__lent), &input));
    match side {
        Side::Encode => quote!(#encoding: for<'__lent> _w::EncodeAs<#field_type, #args>),
        Side::Decode => quote!(#encoding: for<'__lent> _w::DecodeAs<'__de, #field_type, #args>),
        Side::Describe | Side::DescribeIn | Side::Visit | Side::Neither => {
            quote!(#encoding: _w::DescribeAs<#field_type>)
        }
    }
}
