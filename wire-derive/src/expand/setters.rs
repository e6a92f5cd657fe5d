//! `setters`: a `with_x` method for each field.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use crate::model::{Body, Field, Role, Type};
use crate::tokens::{is_primitive, spelled_argument};

pub(super) fn impl_block(ty: &Type<'_>) -> Option<TokenStream> {
    let (Some(_), Body::Struct(fields)) = (&ty.attrs.setters, &ty.body) else { return None };
    let (ident, (params, arguments, bounds)) = (&ty.input.ident, ty.input.generics.split_for_impl());
    let setters = fields.iter().filter(|field| matches!(field.role, Role::Member(_))).filter_map(setter);
    Some(quote!(#[allow(dead_code)] impl #params #ident #arguments #bounds { #(#setters)* }))
}

fn setter(field: &Field<'_>) -> Option<TokenStream> {
    let (ident, visibility) = (field.input.ident.as_ref()?, &field.input.vis);
    let name = format_ident!("with_{}", field.name.trim_start_matches('_'));
    let encoding = &field.attrs.encoding;
    let inside = spelled_argument(&field.input.ty, "Option").filter(|_| encoding.is_option());
    let value_type = inside.unwrap_or(&field.input.ty);
    // `impl Into<u64>` would refuse a bare literal, which the compiler then takes for an `i32`.
    let (parameter, mut value) = if is_primitive(value_type) {
        (quote!(#value_type), quote!(#ident))
    } else {
        (quote!(impl _w::Into<#value_type>), quote!(_w::Into::into(#ident)))
    };
    let mut doc = format!("Sets `{}`", field.name);
    if inside.is_some() {
        value = quote!(_w::Some(#value));
        doc.push_str(" to `Some`");
    }
    doc.push('.');
    Some(quote! {
        #[doc = #doc]
        #[inline]
        #[must_use]
        #visibility fn #name(mut self, #ident: #parameter) -> Self {
            self.#ident = #value;
            self
        }
    })
}
