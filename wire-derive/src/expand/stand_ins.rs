//! Emits impls that do nothing, beside errors, so that uses of the type cause no more of them.

use proc_macro2::TokenStream;
use quote::quote;

use super::{generics, scoped};
use crate::lower::Context;
use crate::model::{Body, Type};

pub(crate) fn stand_ins(ty: &Type<'_>) -> TokenStream {
    let context = Context::of(ty);
    let own = context.as_ref().map_or_else(|| quote!(()), |context| context.ty.clone());
    let (ident, (_, arguments, bounds)) = (&ty.input.ident, ty.input.generics.split_for_impl());
    let with_context = generics::with_context_lifetime(&ty.input.generics, &own, ty);
    let with_input =
        generics::with_context_lifetime(&generics::with_input_lifetime(&ty.input.generics), &own, ty);
    let (params, ..) = with_context.split_for_impl();
    let (decode_params, ..) = with_input.split_for_impl();
    let target = quote!(#ident #arguments #bounds);
    let write = quote!((&self, _: &mut _w::Writer<'_>) -> _w::Result<()> { _w::invalid() });
    let read = quote!((_: &mut _w::Reader<'__de>) -> _w::Result<Self> { _w::invalid() });
    let common = quote! {
        impl #params _w::Encode for #target { fn encode #write }
        impl #decode_params _w::Decode<'__de> for #target { fn decode #read }
        impl #params _w::Describe for #target { const SCHEMA: &'static _w::Schema = &_w::Schema::Bool; }
    };
    let with_context = context.iter().map(|Context { ty: context, loan, .. }| {
        quote! {
            impl #params _w::HasContext<#loan> for #target { type Context = #context; }
            impl #params _w::EncodeWith<#loan> for #target {
                fn encode_with(&self, _: #context, _: &mut _w::Writer<'_>) -> _w::Result<()> { _w::invalid() }
            }
            impl #decode_params _w::DecodeWith<'__de, #loan> for #target {
                fn decode_with(_: #context, _: &mut _w::Reader<'__de>) -> _w::Result<Self> { _w::invalid() }
            }
        }
    });
    let write_rest = quote!(_: #own, _: &mut _w::Writer<'_>, _: _w::Findings<'_>);
    let read_rest = quote!(_: #own, _: &mut _w::Reader<'__de>);
    let tagged = (matches!(ty.body, Body::Enum(_)) || ty.attrs.bits.is_some()).then(|| {
        quote! {
            impl #params _w::EncodeNumbered<#own> for #target {
                fn encode_numbered<__O: _w::Order>(&self, _: impl _w::Tag, #write_rest) -> _w::Result<()> { _w::invalid() }
            }
            impl #params _w::EncodeNamed<#own> for #target {
                fn encode_named<__O: _w::Order>(&self, #write_rest) -> _w::Result<()> { _w::invalid() }
            }
            impl #decode_params _w::DecodeNumbered<'__de, #own> for #target {
                fn decode_numbered<__O: _w::Order>(_: impl _w::Tag, #read_rest) -> _w::Result<Self> { _w::invalid() }
            }
            impl #decode_params _w::DecodeNamed<'__de, #own> for #target {
                fn decode_named<__O: _w::Order>(#read_rest) -> _w::Result<Self> { _w::invalid() }
            }
            impl #params _w::bits::InRun for #target { const SPARE_BITS: _w::Option<_w::u32> = _w::None; }
            impl #params _w::bits::HasTag for #target {}
            impl #params _w::bits::BitStruct for #target {}
            impl #params _w::derived::Tagged for #target {
                fn tag(&self, _: _w::Option<_w::Version>) -> _w::Result<_w::i128> { _w::invalid() }
            }
            impl #params _w::DescribeEnum for #target {
                fn variants<__O: _w::Order>() -> impl _w::schema::Described { <() as _w::Describe>::__schema::<__O>() }
            }
        }
    });
    let visit = ty.attrs.visit.iter().map(|_| {
        quote! {
            impl #params _w::Visit for #target {
                fn visit<__T: 'static>(&mut self, _: &mut dyn _w::FnMut(&mut __T)) {}
                fn can_hold<__T: 'static>() -> _w::bool { false }
            }
        }
    });
    scoped(ty, &[common, with_context.collect(), tagged.unwrap_or_default(), visit.collect()])
}
