//! Writes the impls. In the output `_w` is `wire_core::__private`, and every name goes through it.

mod assertions;
mod decode;
mod describe;
mod encode;
mod encodings;
mod fill;
mod generics;
mod setters;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::Expr;

use self::generics::{Side, impl_header};
use crate::attr::{Keyed, Range};
use crate::model::{Body, Field, Type};
use crate::tokens::{find_variable, pointing_at};

pub(crate) fn impls(ty: &Type<'_>) -> TokenStream {
    let parts = [encode::impls(ty), decode::impls(ty), describe::impls(ty), assertions::constants(ty)];
    scoped(ty, &parts)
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
    let tagged = matches!(ty.body, Body::Enum(_)).then(|| {
        quote! {
            impl #params _w::EncodeNumbered for #target { fn encode_numbered<__I: _w::Int> #write }
            impl #params _w::EncodeNamed for #target { fn encode_named #write }
            impl #decode_params _w::DecodeNumbered<'__de> for #target { fn decode_numbered<__I: _w::Int> #read }
            impl #decode_params _w::DecodeNamed<'__de> for #target { fn decode_named #read }
            impl #params _w::DescribeEnum for #target {
                const ENUM: &'static _w::Enum = &_w::enumeration("", "", false, &[]);
            }
        }
    });
    scoped(ty, &[common, tagged.unwrap_or_default()])
}

fn scoped(ty: &Type<'_>, parts: &[TokenStream]) -> TokenStream {
    // With no leading `::`, so that `use renamed as wire_core` serves as well as `crate = renamed`.
    let krate =
        ty.attrs.krate.as_ref().map_or_else(|| quote!(wire_core), |Keyed { value, .. }| quote!(#value));
    let setters = setters::impl_block(ty);
    quote! {
        #[allow(deprecated)]
        const _: () = {
            use #krate::__private as _w;
            #(#parts)*
            #setters
        };
    }
}

/// An impl of one of the traits, with the bounds that its side needs.
fn impl_block(ty: &Type<'_>, side: Side, name: &TokenStream, items: &TokenStream) -> TokenStream {
    let header = impl_header(ty, side, name);
    quote!(#[automatically_derived] #header { #items })
}

/// Unwraps a result or returns its error. Unlike `?`, it instantiates nothing, which shortens debug builds.
fn attempt(result: &TokenStream) -> TokenStream {
    quote!(match #result { _w::Ok(__value) => __value, _w::Err(__error) => return _w::Err(__error) })
}

/// Binds `__version`, if the type needs one. `io` is the reader or the writer.
fn version_binding(ty: &Type<'_>, io: &TokenStream) -> Option<TokenStream> {
    let name = &ty.name;
    let version = attempt(&quote!(_w::require_version(#io.version(), #name)));
    (!ty.ranges().is_empty()).then(|| quote!(let __version = #version;))
}

/// Whether `__version` is in the range, unless it always is.
fn in_range(range: &Range) -> Option<TokenStream> {
    let versions = encodings::range(range);
    range.key().map(|_| quote!(#versions.contains(__version)))
}

/// Runs `statements` only at the versions of `range`.
fn only_in(range: &Range, statements: TokenStream) -> TokenStream {
    match in_range(range) {
        Some(condition) => quote!(if #condition { #statements }),
        None => statements,
    }
}

/// The variable that holds a field: its value while decoding, and a reference to it while encoding.
fn local(field: &Field<'_>) -> Ident {
    format_ident!("__field{}", field.index, span = Span::call_site())
}

/// `{ a: __field0, b: __field1 }`, which builds or matches a struct or a variant of any shape.
fn members(fields: &[Field<'_>]) -> TokenStream {
    let (members, locals) = (fields.iter().map(|field| &field.member), fields.iter().map(local));
    quote!({ #(#members: #locals),* })
}

/// Evaluates `using`, with each of the `fields` that `expr` names in scope as a reference.
fn with_fields(expr: &Expr, using: &TokenStream, fields: &[Field<'_>], side: Side) -> TokenStream {
    let borrow = (side == Side::Decode).then(|| quote!(&));
    let bindings = fields.iter().filter_map(|field| {
        let (name, local) = (find_variable(expr, field.input.ident.as_ref()?)?, local(field));
        Some(quote!(let #name = #borrow #local;))
    });
    quote!({ #(#bindings)* #using })
}

/// The value of a field's `when`, if it has one.
fn condition(field: &Field<'_>, fields: &[Field<'_>], side: Side) -> Option<TokenStream> {
    let when = &field.attrs.when.as_ref()?.value;
    Some(with_fields(when, &quote!(_w::check::Condition::holds(#when)), fields, side))
}

/// The value of a field's `count`, if it has one, as a `Result<usize>`.
fn count(field: &Field<'_>, fields: &[Field<'_>], side: Side) -> Option<TokenStream> {
    let count = &field.attrs.count.as_ref()?.value;
    Some(with_fields(count, &quote!(_w::Count::count(#count)), fields, side))
}

/// What a field holds when it isn't read.
fn default_value(field: &Field<'_>) -> TokenStream {
    let ty = &field.input.ty;
    field.attrs.default.as_ref().map_or_else(
        || quote!(<#ty as _w::check::Absent>::absent()),
        |Keyed { value, .. }| quote!({ let __given: #ty = #value; __given }),
    )
}

/// Calls a `validate` function on a reference, and places its error at `start`.
fn validation(ty: &Type<'_>, value: &TokenStream, start: &TokenStream) -> Option<TokenStream> {
    let (name, validate) = (&ty.name, &ty.attrs.validate.as_ref()?.value);
    let verdict = quote_spanned!(pointing_at(validate)=> _w::check::Verdict::verdict(#validate(#value)));
    Some(quote!(_w::validated(#verdict, #start, #name)))
}

/// Chooses among a field's cases by version. `arm` is given the encoding and the type, as `E, T`.
fn by_case(ty: &Type<'_>, field: &Field<'_>, arm: impl Fn(TokenStream) -> TokenStream) -> TokenStream {
    let own = arm(encodings::arguments(ty, field, &field.attrs.encoding));
    field.attrs.cases.iter().rev().fold(own, |otherwise, Keyed { value: (range, encoding), .. }| {
        let (condition, case) = (in_range(range), arm(encodings::arguments(ty, field, encoding)));
        quote!(if #condition { #case } else { #otherwise })
    })
}
