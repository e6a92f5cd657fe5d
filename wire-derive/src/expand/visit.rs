//! Emits the impl of `Visit`.

use std::collections::BTreeMap;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use crate::lower::{Arm, Body, Codec, Field, Other, Shape, Slot, Visited};
use crate::tokens::is_primitive;

pub(super) fn items(codec: &Codec<'_>) -> TokenStream {
    // Only a type with no parameters is sure to have a `TypeId`.
    let is_target = codec.ty.input.generics.params.is_empty();
    let itself = is_target.then(|| quote!(_w::visit::itself(self, __visitor);));
    let parts = by_body(codec, |_, body| body.members().map(visit).collect());
    let (can_hold, fit) = (can_hold(codec, is_target), fit(codec));
    quote! {
        #[inline]
        fn visit<__T: 'static>(&mut self, __visitor: &mut dyn _w::FnMut(&mut __T)) { #itself #parts }
        #can_hold
        #fit
    }
}

/// Runs the statements that `emit` gives for the struct or for the variant, with its fields bound. It is empty if they
/// all are.
fn by_body(codec: &Codec<'_>, emit: impl Fn(Option<&Arm<'_>>, &Body<'_>) -> TokenStream) -> TokenStream {
    let own = if let Shape::Struct(body) = &codec.shape { Some((None, body)) } else { None };
    let bodies = own.into_iter().chain(codec.shape.arms().iter().map(|arm| (Some(arm), &arm.body)));
    let case = |(arm, body): (_, &Body<'_>)| {
        let (pattern, code) = (body.with_locals(), emit(arm, body));
        (!code.is_empty()).then(|| quote!(#pattern => { #code }))
    };
    let cases: TokenStream = bodies.filter_map(case).collect();
    if cases.is_empty() {
        cases
    } else {
        quote!(match self { #cases #[allow(unreachable_patterns)] _ => {} })
    }
}

/// Chooses by the field's conditions among the statements that `emit` gives for each way to visit it.
fn by_visit(field: &Field<'_>, emit: impl Fn(Visited<'_>) -> TokenStream) -> TokenStream {
    field.visits.iter().rev().fold(TokenStream::new(), |otherwise, (when, how)| {
        let code = emit(*how);
        let Some(holds) = when.as_ref().map(|when| when.evaluate(&quote!(&*))) else { return code };
        quote!(let __holds = #holds.unwrap_or(false); if __holds { #code } else { #otherwise })
    })
}

fn visit(field: &Field<'_>) -> TokenStream {
    let Slot { ty, local, .. } = &field.slot;
    by_visit(field, |how| match how {
        Visited::Itself => quote!(<#ty as _w::Visit>::visit(#local, __visitor);),
        Visited::Via(via) => quote!(<#ty as _w::visit::Via<#via>>::visit(#local, __visitor);),
        Visited::Nothing => TokenStream::new(),
    })
}

fn can_hold(codec: &Codec<'_>, is_target: bool) -> TokenStream {
    let held = codec.shape.bodies().flat_map(Body::members).flat_map(|field| {
        field.visits.iter().filter_map(|&(_, how)| match how {
            Visited::Itself => Some(field.slot.ty),
            Visited::Via(via) => Some(via),
            Visited::Nothing => None,
        })
    });
    let held: BTreeMap<_, _> = held.map(|ty| (ty.to_token_stream().to_string(), ty)).collect();
    let is_itself = if is_target { quote!(_w::visit::is::<Self, __T>()) } else { quote!(false) };
    if held.is_empty() {
        return quote!(#[inline] fn can_hold<__T: 'static>() -> _w::bool { #is_itself });
    }
    let held = held.values();
    quote! {
        #[inline]
        fn can_hold<__T: 'static>() -> _w::bool { <Self as _w::Visit>::__can_hold::<__T>(_w::visit::Trail::EMPTY) }
        #[inline]
        fn __can_hold<__T: 'static>(__trail: _w::visit::Trail<'_>) -> _w::bool {
            let _w::Some(__trail) = __trail.enter::<Self>() else { return false };
            #is_itself #(|| <#held as _w::Visit>::__can_hold::<__T>(__trail))*
        }
    }
}

fn fit(codec: &Codec<'_>) -> Option<TokenStream> {
    let code = by_body(codec, |arm, body| {
        let is_alone = body.members().count() == 1;
        arm.and_then(refuse_variant)
            .into_iter()
            .chain(body.members().map(|it| fit_field(codec, it, is_alone)))
            .collect()
    });
    let reset = codec.shape.is_bare().then(|| {
        quote! {
            #[inline]
            fn __reset(&mut self) -> _w::bool {
                _w::probe::Has::<Self>::default_value().map(|__default| *self = __default).is_some()
            }
        }
    });
    (!code.is_empty()).then(|| {
        quote! {
            #[inline]
            fn __fit(&mut self, __fit: &_w::visit::Fit<'_>) -> _w::Result<()> {
                let __version = __fit.version;
                #code
                _w::Ok(())
            }
            #reset
        }
    })
}

/// Returns an error at the versions that have no tag for the variant.
fn refuse_variant(arm: &Arm<'_>) -> Option<TokenStream> {
    let of_tags =
        arm.tags.first().into_iter().flat_map(|first| arm.tags(first.kind)).map(|tag| &tag.versions);
    let ranges: Vec<_> = of_tags.chain(arm.ranged().and_then(Other::versions)).collect();
    let (tests, site) = (ranges.iter().map(|range| range.test()).collect::<Option<Vec<_>>>()?, arm.body.site);
    (!tests.is_empty()).then(|| {
        quote!(if #(!#tests)&&* { return _w::Err(_w::version::lacks(__version, &[#(#ranges),*], #site)); })
    })
}

fn fit_field(codec: &Codec<'_>, field: &Field<'_>, is_alone: bool) -> TokenStream {
    let (slot @ Slot { ty, local, .. }, site, is_lossless) = (&field.slot, field.site, field.is_lossless);
    let can_try = codec.encodes && field.all_cases().all(|case| case.args.is_empty() && !case.is_generic);
    let present = by_visit(field, |how| match how {
        Visited::Itself if field.has_other_forms && can_try => field.by_case(|case| {
            let described = &case.described;
            quote!(__fit.encoded::<#described>(#local, #is_alone, #site)?;)
        }),
        Visited::Itself if !is_primitive(ty) => {
            quote!(<#ty as _w::Visit>::__fit_field(#local, __fit, #is_alone, #site)?;)
        }
        Visited::Via(via) => quote!(<#ty as _w::visit::Via<#via>>::fit(#local, __fit, #is_alone, #site)?;),
        Visited::Itself | Visited::Nothing => TokenStream::new(),
    });
    let versions = &field.own.versions;
    let Some(test) = versions.test() else { return present };
    let default = slot.absent(|default| super::unwrapped(&default.evaluate(&quote!(&*))));
    let default = quote!((#default, <#ty as _w::check::Comparable>::differs));
    quote!(if #test { #present } else { __fit.absent(#local, #default, #is_lossless, #versions, #site)?; })
}
