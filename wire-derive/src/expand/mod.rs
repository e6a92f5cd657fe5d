//! Writes the impls from the lowered steps. In the output `_w` is `wire_core::__private`, and every name goes
//! through it.
//!
//! There are five emitters: `read` for the exact decoder, `in_place`, `write`, `schema` and `visit`. Each is an
//! exhaustive match over the steps and knows nothing of attributes or of the others.

mod assertions;
mod cells;
mod generics;
mod in_place;
mod presence;
mod read;
mod schema;
mod setters;
mod visit;
mod write;
mod write_fields;

use proc_macro2::TokenStream;
use quote::quote;

use self::generics::{Side, impl_header};
use crate::attr::{Keyed, TagKind};
use crate::lower::{Codec, Shape};
use crate::model::{Body, Type};

pub(crate) fn impls(codec: &Codec<'_>) -> TokenStream {
    let block = |side, name: TokenStream, items: &[TokenStream]| {
        let header = impl_header(codec, side, &name);
        quote!(#[automatically_derived] #header { #(#items)* })
    };
    let own = codec.context_type();
    let mut parts = vec![
        block(Side::Describe, quote!(Describe), &[schema::items()]),
        block(Side::DescribeIn, quote!(schema::SchemaIn<__O>), &[schema::in_order(codec)]),
    ];
    let encode = match &codec.context {
        Some(context) => {
            parts.push(block(Side::Neither, quote!(HasContext), &[quote!(type Context = #context;)]));
            quote!(EncodeWith)
        }
        None => quote!(Encode),
    };
    let cells = |side| cells::item(codec, &side).unwrap_or_default();
    parts.extend(
        codec.encodes.then(|| block(Side::Encode, encode, &[write::items(codec), cells(quote!(write))])),
    );
    let items = || [read::items(codec), in_place::items(codec), cells(quote!(in_place))];
    parts.extend(codec.decodes.then(|| block(Side::Decode, codec.decode_trait(), &items())));
    // A field can choose another form for the tag, so there are traits for each kind of tag that the type has.
    for &kind in codec.shape.tag_kinds() {
        let encode = match kind {
            TagKind::Number => quote!(EncodeNumbered<#own>),
            TagKind::Name => quote!(EncodeNamed<#own>),
        };
        parts.extend(codec.encodes.then(|| block(Side::Encode, encode, &[write::tagged(codec, kind)])));
        let items = || [read::tagged(codec, kind), in_place::tagged(codec, kind)];
        parts.extend(codec.decodes.then(|| block(Side::Decode, codec.tagged_decode_trait(kind), &items())));
    }
    if matches!(codec.shape, Shape::Enum { .. }) {
        parts.push(block(Side::Describe, quote!(DescribeEnum), &[schema::variants(codec)]));
        let in_order = quote!(schema::SchemaIn<__O, _w::schema::Variants>);
        parts.push(block(Side::DescribeIn, in_order, &[schema::variants_in_order(codec)]));
    }
    if codec.shape.tag_kinds().contains(&TagKind::Number) {
        parts.push(match codec.shape.is_bare() {
            true => block(Side::Neither, quote!(Bare), &[]),
            false => block(Side::Neither, quote!(derived::Tagged), &[write::tag(codec)]),
        });
    }
    parts.extend(codec.visits.then(|| block(Side::Visit, quote!(Visit), &[visit::items(codec)])));
    parts.push(assertions::constants(codec));
    scoped(codec.ty, &parts)
}

/// Impls that do nothing, emitted beside errors so that uses of the type cause no more of them.
pub(crate) fn stand_ins(ty: &Type<'_>) -> TokenStream {
    let (ident, (params, arguments, bounds)) = (&ty.input.ident, ty.input.generics.split_for_impl());
    let with_input = generics::with_input_lifetime(&ty.input.generics);
    let (decode_params, ..) = with_input.split_for_impl();
    let target = quote!(#ident #arguments #bounds);
    let write = quote!((&self, _: &mut _w::Writer<'_>) -> _w::Result<()> { _w::invalid() });
    let read = quote!((_: &mut _w::Reader<'__de>) -> _w::Result<Self> { _w::invalid() });
    let common = quote! {
        impl #params _w::Encode for #target { fn encode #write }
        impl #decode_params _w::Decode<'__de> for #target { fn decode #read }
        impl #params _w::Describe for #target { const SCHEMA: &'static _w::Schema = &_w::Schema::Bool; }
    };
    let context = crate::lower::context_type(ty);
    let with_context = context.iter().map(|context| {
        quote! {
            impl #params _w::HasContext for #target { type Context = #context; }
            impl #params _w::EncodeWith for #target {
                fn encode_with(&self, _: #context, _: &mut _w::Writer<'_>) -> _w::Result<()> { _w::invalid() }
            }
            impl #decode_params _w::DecodeWith<'__de> for #target {
                fn decode_with(_: #context, _: &mut _w::Reader<'__de>) -> _w::Result<Self> { _w::invalid() }
            }
        }
    });
    let own = context.clone().unwrap_or_else(|| quote!(()));
    let write_rest = quote!(_: #own, _: &mut _w::Writer<'_>, _: _w::Findings<'_>);
    let read_rest = quote!(_: #own, _: &mut _w::Reader<'__de>);
    let tagged = matches!(ty.body, Body::Enum(_)).then(|| {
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
            impl #params _w::Bare for #target {}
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

fn scoped(ty: &Type<'_>, parts: &[TokenStream]) -> TokenStream {
    // With no leading `::`, so that `use renamed as wire_core` serves as well as `crate = renamed`.
    let krate =
        ty.attrs.krate.as_ref().map_or_else(|| quote!(wire_core), |Keyed { value, .. }| quote!(#value));
    let setters = setters::impl_block(ty);
    quote! {
        #[allow(deprecated, clippy::type_complexity)]
        const _: () = {
            use #krate::__private as _w;
            // Only traits, and under no name, so that no name of the user's is hidden.
            #[allow(unused_imports)]
            use _w::{expression::{IntegerOperands as _, OtherOperands as _}, probe::Lacks as _, version::OtherBound as _};
            #(#parts)*
            #setters
        };
    }
}

/// Calls the exact decoder of the enum `ty` under a tag of one kind, inside a method for that kind.
fn decode_tagged(ty: &TokenStream, kind: TagKind) -> TokenStream {
    match kind {
        TagKind::Number => {
            quote!(<#ty as _w::DecodeNumbered<'_, _>>::decode_numbered::<__O>(__form, __context, __reader))
        }
        TagKind::Name => quote!(<#ty as _w::DecodeNamed<'_, _>>::decode_named::<__O>(__context, __reader)),
    }
}

/// Binds `__version` from an `Option`, if the type has versions. It returns an error if there is none.
fn require_version(codec: &Codec<'_>, version: &TokenStream) -> Option<TokenStream> {
    let name = &codec.ty.name;
    let version = unwrapped(&quote!(_w::version::require(#version, #name)));
    codec.is_versioned.then(|| quote!(let __version = #version;))
}

/// Unwraps a result or returns its error. Unlike `?`, it instantiates nothing, which shortens debug builds.
fn unwrapped(result: &TokenStream) -> TokenStream {
    quote!(match #result { _w::Ok(__value) => __value, _w::Err(__error) => return _w::Err(__error) })
}

/// Returns the error of a `Result<()>`, if it has one.
fn or_return(result: &TokenStream) -> TokenStream {
    quote!(if let _w::Err(__error) = #result { return _w::Err(__error); })
}
