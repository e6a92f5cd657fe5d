//! `Describe`.

use proc_macro2::TokenStream;
use quote::quote;
use syn::ext::IdentExt;

use super::encodings::{self, tag_with_range};
use super::generics::Side;
use super::impl_block;
use crate::attr::{Keyed, Magic, MagicValue, TagKind};
use crate::model::{Body, Field, Type, Variant};
use crate::tokens::text;

pub(super) fn impls(ty: &Type<'_>) -> TokenStream {
    let (name, doc) = (&ty.name, &ty.doc);
    let schema = match (&ty.body, &ty.attrs.flags, &ty.attrs.oneof) {
        _ if ty.attrs.schema.is_some() => {
            ty.attrs.schema.iter().map(|Keyed { value, .. }| quote!(#value)).collect()
        }
        (Body::Struct(_), Some(flags), _) => {
            let form = encodings::int(flags.value);
            quote!(&_w::flags_schema::<#form>(&_w::flag_set(#name, #doc, _w::named_flags::<Self>)))
        }
        (Body::Struct(own), None, _) => {
            let (transparent, magic, fields) =
                (ty.attrs.transparent.is_some(), constants(&ty.attrs.magic), fields(ty, own));
            let structure =
                with_default(ty, quote!(_w::structure(#name, #doc, #transparent, #magic, #fields)));
            quote!(&_w::Schema::Struct(&#structure))
        }
        (_, _, oneof) => {
            let encoding = oneof.as_ref().map(|oneof| encodings::oneof(oneof.value));
            quote!(<#encoding as _w::DescribeAs<Self>>::SCHEMA)
        }
    };
    let mut impls = impl_block(
        ty,
        Side::Describe,
        &quote!(Describe),
        &quote!(const SCHEMA: &'static _w::Schema = #schema;),
    );
    if let Body::Enum(variants) = &ty.body {
        let (ignore_case, variants) =
            (ty.attrs.ignore_case.is_some(), variants.iter().map(|it| variant(ty, it)));
        let enumeration =
            with_default(ty, quote!(_w::enumeration(#name, #doc, #ignore_case, &[#(#variants),*])));
        let item = quote!(const ENUM: &'static _w::Enum = &#enumeration;);
        impls.extend(impl_block(ty, Side::Describe, &quote!(DescribeEnum), &item));
    }
    impls
}

/// A generic type goes without: whether it has a `Default` and a codec depends on its arguments.
fn with_default(ty: &Type<'_>, schema: TokenStream) -> TokenStream {
    if ty.input.generics.params.is_empty() { quote!(_w::with_default!(Self, #schema)) } else { schema }
}

fn variant(ty: &Type<'_>, variant: &Variant<'_>) -> TokenStream {
    let (name, doc, tags) =
        (variant.ident.unraw().to_string(), &variant.doc, variant.attrs.tags.iter().map(tag_with_range));
    let bare = quote!(_w::variant(#name, #doc, &[#(#tags),*]));
    if variant.fields.is_empty() && variant.attrs.magic.is_empty() {
        return bare;
    }
    let [numbers, names] = [TagKind::Number, TagKind::Name].map(|kind| variant.other() == Some(kind));
    let (magic, fields) = (constants(&variant.attrs.magic), fields(ty, variant.payload()));
    quote!(_w::with_body(#bare, (#numbers, #names), #magic, #fields))
}

fn fields(ty: &Type<'_>, fields: &[Field<'_>]) -> TokenStream {
    let fields = fields.iter().filter(|field| field.attrs.skip.is_none()).map(|it| field(ty, it));
    quote!(&[#(#fields),*])
}

fn field(ty: &Type<'_>, field: &Field<'_>) -> TokenStream {
    let (attrs, name, doc) = (&field.attrs, &field.name, &field.doc);
    let schema_of = |encoding| {
        let arguments = encodings::arguments(ty, field, encoding);
        quote!(_w::schema_of::<#arguments>)
    };
    let schema = schema_of(&attrs.encoding);
    let bare = quote!(_w::field(#name, #doc, #schema));
    let presence = match (&attrs.when, &attrs.trailing) {
        (Some(Keyed { value: when, .. }), _) => {
            let when = text(when);
            quote!(When(#when))
        }
        (None, Some(_)) => quote!(Trailing),
        (None, None) if attrs.range.key().is_none() && attrs.magic.is_empty() && attrs.cases.is_empty() => {
            return bare;
        }
        (None, None) => quote!(Always),
    };
    let cases = attrs.cases.iter().map(|Keyed { value: (range, encoding), .. }| {
        let (versions, schema) = (encodings::range(range), schema_of(encoding));
        quote!((#versions, #schema))
    });
    let (versions, magic) = (encodings::range(&attrs.range), constants(&attrs.magic));
    quote!(_w::refined(#bare, #versions, #magic, _w::Presence::#presence, &[#(#cases),*]))
}

fn constants(constants: &[Magic]) -> TokenStream {
    let constants = constants.iter().map(|magic| {
        let (arguments, versions) = (encodings::magic_arguments(magic), encodings::range(&magic.range));
        let (literal, schema) = match &magic.value {
            MagicValue::Int(value, _) => {
                (quote!(Int(#value as _w::i128)), quote!(_w::schema_of::<#arguments>()))
            }
            MagicValue::Name(name) => (quote!(Name(#name)), quote!(_w::schema_of::<#arguments, _w::str>())),
            MagicValue::Bytes(bytes) => (quote!(Bytes(#bytes)), quote!(&_w::raw_bytes(#bytes.len()))),
        };
        quote!(_w::magic(_w::Literal::#literal, #schema, #versions))
    });
    quote!(&[#(#constants),*])
}
