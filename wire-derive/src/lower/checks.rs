//! Names a field's encoding through a trait whose message says what is wrong if the field's type doesn't fit it.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::Lit;
use syn::spanned::Spanned;

use crate::attr::{Direction, Encoding, Leaf, Length, PrefixForm, TagForm};
use crate::model::{Field, Type};
use crate::tokens::{is_fixed, pointing_at, spelled_argument};

/// A generic field has a bound on the impl instead, which is checked where the type is used. A bare number cannot
/// be wrong, and compiles faster without the check.
pub(super) fn checked(
    ty: &Type<'_>,
    field: &Field<'_>,
    keys: &Encoding,
    unchecked: &TokenStream,
    args: &TokenStream,
    is_generic: bool,
) -> TokenStream {
    let field_type = &field.input.ty;
    // The path must span the same tokens as the type, or the compiler reports the mistake for each.
    let last = field_type.to_token_stream().into_iter().last().map_or(field_type.span(), |last| last.span());
    let through = |encoding: TokenStream, check: &str| {
        let check = Ident::new(check, field_type.span());
        let start =
            quote_spanned!(field_type.span()=> <#field_type as _w::check::#check<'_, #encoding, #args>>);
        quote_spanned!(last=> #start::Encoding)
    };
    if is_generic || is_fixed(field_type) && keys.keys().next().is_none() && field.attrs.count.is_none() {
        return unchecked.clone();
    }
    if keys.has_with() || has_own_length(keys) || ty.attrs.only.is_some() {
        let checks = [
            ty.attrs.goes(Direction::Encode).then_some("EncodedField"),
            ty.attrs.goes(Direction::Decode).then_some("DecodedField"),
            Some("DescribedField"),
        ];
        return checks.into_iter().flatten().fold(unchecked.clone(), through);
    }
    through(unchecked.clone(), check_for(field, keys))
}

fn has_own_length(keys: &Encoding) -> bool {
    keys.all().any(|keys| {
        let len = keys
            .len
            .iter()
            .filter_map(|len| if let Length::Prefix(it) = &len.value { Some(it) } else { None });
        len.chain(keys.sized.iter().map(|sized| &sized.value))
            .any(|prefix| matches!(prefix.form, PrefixForm::With(_)))
    })
}

/// The trait whose message best explains a field that doesn't fit its encoding. All accept the same fields.
fn check_for(field: &Field<'_>, keys: &Encoding) -> &'static str {
    match keys.leaf.as_ref().map(|leaf| &leaf.value) {
        _ if keys.all().any(|keys| keys.pass.is_some()) => "ContextField",
        _ if keys.is_option() => "OptionalField",
        _ if keys.functions().next().is_some() => "ConvertedField",
        _ if keys.via.is_some() => "ViaField",
        _ if spelled_argument(&field.input.ty, "Option").is_some() => "OptionField",
        _ if keys.range.is_some() => "RangeField",
        _ if keys.bits.is_some() && keys.width() == 0 => "RunField",
        _ if keys.bits.is_some() => "BitsField",
        Some(Leaf::Text(_)) => "TextField",
        Some(Leaf::VarUint) => "VarUintField",
        Some(Leaf::VarInt) => "VarIntField",
        Some(Leaf::Le | Leaf::Be) => "EndianField",
        Some(Leaf::As(_)) => "AsField",
        Some(Leaf::OneOf(TagForm::Int(_) | TagForm::InTurn) | Leaf::From(_)) => "NumberedField",
        Some(Leaf::OneOf(TagForm::Name)) => "NamedField",
        None if keys.len.as_ref().is_some_and(|len| len.key == "terminator") => "TerminatedField",
        None if keys.condition().is_some() => "UntilField",
        None if field.attrs.count.is_some() || keys.sequence_keys().next().is_some() => "SeqField",
        Some(Leaf::With(_) | Leaf::Functions(_) | Leaf::Gap(_)) | None => "PlainField",
    }
}

/// The encoding of a `magic` number of the type `ty`.
pub(super) fn number_constant(
    literal: &Lit,
    ty: &Ident,
    keys: &Encoding,
    unchecked: &TokenStream,
    args: &TokenStream,
) -> TokenStream {
    let check = match keys.leaf.as_ref().map(|leaf| &leaf.value) {
        Some(Leaf::VarUint) => quote!(VarUintField),
        Some(Leaf::VarInt) => quote!(VarIntField),
        _ => quote!(PlainField),
    };
    quote_spanned!(pointing_at(literal)=> <_w::#ty as _w::check::#check<'_, #unchecked, #args>>::Encoding)
}
