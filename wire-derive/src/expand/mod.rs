//! Writes the impls from the lowered steps. In the output `_w` is `wire_core::__private`, and every name goes
//! through it.
//!
//! There are five emitters: `read` for the exact decoder, `in_place`, `write`, `schema` and `visit`. Each is an
//! exhaustive match over the steps and knows nothing of attributes or of the others.

mod assertions;
mod bits;
mod bulk;
mod cells;
mod defaults;
mod generics;
mod in_place;
mod presence;
mod read;
mod schema;
mod setters;
mod sizes;
mod stand_ins;
mod turns;
mod visit;
mod write;
mod write_fields;

use proc_macro2::TokenStream;
use quote::quote;

use self::generics::{Side, impl_header};
pub(crate) use self::stand_ins::stand_ins;
use crate::attr::{Keyed, TagKind};
use crate::lower::{Codec, Context, Shape};
use crate::model::Type;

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
    if let Some(Context { ty, loan, default }) = &codec.context {
        parts.push(block(Side::Neither, quote!(HasContext<#loan>), &[quote!(type Context = #ty;)]));
        if let Some(default) = default {
            parts.extend(
                codec.encodes.then(|| block(Side::Encode, quote!(Encode), &[defaults::encode(default)])),
            );
            parts.extend(
                codec
                    .decodes
                    .then(|| block(Side::Decode, quote!(Decode<'__de>), &[defaults::decode(default)])),
            );
        }
    }
    let cells = |side| cells::item(codec, &side).unwrap_or_default();
    let items = || [write::items(codec), cells(quote!(write)), bulk::write(codec).unwrap_or_default()];
    parts.extend(codec.encodes.then(|| block(Side::Encode, codec.encode_trait(), &items())));
    let items = || {
        let bulk = bulk::take(codec).unwrap_or_default();
        [sizes::items(codec), read::items(codec), in_place::items(codec), cells(quote!(in_place)), bulk]
    };
    parts.extend(codec.decodes.then(|| block(Side::Decode, codec.decode_trait(), &items())));
    // A field can choose another form for the tag, so there are traits for each kind of tag that the type has.
    for &kind in codec.tag_kinds() {
        let encode = match kind {
            TagKind::Number => quote!(EncodeNumbered<#own>),
            TagKind::Name => quote!(EncodeNamed<#own>),
        };
        parts.extend(codec.encodes.then(|| block(Side::Encode, encode, &[write::tagged(codec, kind)])));
        let payload = || sizes::payload(codec).filter(|_| kind == TagKind::Number).unwrap_or_default();
        let items = || [payload(), read::tagged(codec, kind), in_place::tagged(codec, kind)];
        parts.extend(codec.decodes.then(|| block(Side::Decode, codec.tagged_decode_trait(kind), &items())));
    }
    if matches!(codec.shape, Shape::Enum { .. }) {
        let tags = if codec.is_in_turn { quote!(_w::encoding::InTurn) } else { quote!(()) };
        parts.push(block(Side::Describe, quote!(DescribeEnum<#tags>), &[schema::variants(codec)]));
        let in_order = quote!(schema::SchemaIn<__O, _w::schema::Variants>);
        parts.push(block(Side::DescribeIn, in_order, &[schema::variants_in_order(codec)]));
    }
    let is_struct = matches!(codec.shape, Shape::Struct(_));
    if let Some(items) = &codec.in_run {
        parts.push(block(Side::Neither, quote!(bits::InRun), std::slice::from_ref(items)));
        parts.push(block(
            Side::Neither,
            if is_struct { quote!(bits::BitStruct) } else { quote!(bits::HasTag) },
            &[],
        ));
    }
    if codec.is_in_turn {
        parts.push(block(Side::Neither, quote!(turns::Turns), &[turns::items(codec)]));
    } else if codec.tag_kinds().contains(&TagKind::Number) && !codec.shape.is_bare() && !is_struct {
        parts.push(block(Side::Neither, quote!(derived::Tagged), &[write::tag(codec)]));
    }
    parts.extend(codec.visits.then(|| block(Side::Visit, quote!(Visit), &[visit::items(codec)])));
    parts.push(assertions::constants(codec));
    scoped(codec.ty, &parts)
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
fn decode_tagged(ty: &TokenStream, kind: TagKind, order: &TokenStream) -> TokenStream {
    match kind {
        TagKind::Number => {
            quote!(<#ty as _w::DecodeNumbered<'_, _>>::decode_numbered::<#order>(__form, __context, __reader))
        }
        TagKind::Name => quote!(<#ty as _w::DecodeNamed<'_, _>>::decode_named::<#order>(__context, __reader)),
    }
}

/// Binds `__form` where an enum's tag is a name, which lies in no run.
fn bind_form(codec: &Codec<'_>, kind: TagKind) -> Option<TokenStream> {
    (codec.shares_bits && kind == TagKind::Name).then(|| quote!(let __form = 0_i128;))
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
