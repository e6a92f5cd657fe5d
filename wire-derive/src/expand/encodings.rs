//! Turns attributes into types and constants.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Expr, ExprLit, ExprUnary, GenericArgument, Lit, PathArguments, UnOp};

use super::generics::is_generic;
use crate::attr::{
    Encoding, Form, Int, Keyed, Leaf, Magic, MagicValue, Range, Tag, TagForm, TagKind, integer,
};
use crate::model::{Field, Type};
use crate::tokens::{pointing_at, ungrouped};

/// `E, T`: the type arguments of the helpers that read, write and describe a field.
pub(super) fn arguments(ty: &Type<'_>, field: &Field<'_>, encoding: &Encoding) -> TokenStream {
    let (field_type, unchecked) = (&field.input.ty, field_encoding(field, encoding));
    if is_generic(ty, &quote!(#unchecked #field_type)) {
        return quote!(#unchecked, #field_type);
    }
    let check = check_for(field, encoding);
    // The path must span the same tokens as the type, or the compiler reports the mistake for each.
    let last = field_type.to_token_stream().into_iter().last().map_or(field_type.span(), |last| last.span());
    let start = quote_spanned!(field_type.span()=> <#field_type as _w::check::#check<'_, #unchecked>>);
    let end = quote_spanned!(last=> ::Encoding);
    quote!(#start #end, #field_type)
}

/// The trait whose message best explains a field that doesn't fit its encoding. All accept the same fields.
fn check_for(field: &Field<'_>, encoding: &Encoding) -> Ident {
    let is_optional = encoding.optional.is_some() || encoding.some.is_some();
    let name = match encoding.leaf.as_ref().map(|leaf| &leaf.value) {
        Some(Leaf::With(_)) => "EncodedField",
        _ if is_optional => "OptionalField",
        _ if spelled_option(&field.input.ty).is_some() => "OptionField",
        Some(Leaf::VarUint) => "VarUintField",
        Some(Leaf::VarInt) => "VarIntField",
        Some(Leaf::Le | Leaf::Be) => "EndianField",
        Some(Leaf::As(_)) => "AsField",
        Some(Leaf::OneOf(TagForm::Int(_))) => "NumberedField",
        Some(Leaf::OneOf(TagForm::Name)) => "NamedField",
        None if field.attrs.count.is_some() || encoding.sequence_keys().next().is_some() => "SeqField",
        None => "PlainField",
    };
    Ident::new(name, field.input.ty.span())
}

/// The `T` of a type spelled `Option<T>`. Spelling never decides a byte: only messages and setters look at it.
pub(super) fn spelled_option(ty: &syn::Type) -> Option<&syn::Type> {
    let syn::Type::Path(path) = ungrouped(ty) else { return None };
    let last = path.path.segments.last().filter(|last| last.ident == "Option")?;
    let PathArguments::AngleBracketed(arguments) = &last.arguments else { return None };
    if let GenericArgument::Type(inner) = arguments.args.first()? { Some(inner) } else { None }
}

pub(super) fn field_encoding(field: &Field<'_>, encoding: &Encoding) -> TokenStream {
    encoding_type(encoding, field.attrs.count.is_some())
}

fn encoding_type(encoding: &Encoding, is_counted: bool) -> TokenStream {
    let value = match encoding.inside_some() {
        Some(inside) => encoding_type(inside, is_counted),
        None => value_encoding(encoding, is_counted),
    };
    match (&encoding.optional, &encoding.some) {
        (Some(_), _) => quote!(_w::Optional<#value>),
        (None, Some(_)) => quote!(_w::Present<#value>),
        (None, None) => value,
    }
}

fn value_encoding(encoding: &Encoding, is_counted: bool) -> TokenStream {
    let mut tokens = match encoding.leaf.as_ref().map(|leaf| &leaf.value) {
        Some(Leaf::VarUint) => quote!(_w::VarUint),
        Some(Leaf::VarInt) => quote!(_w::VarInt),
        Some(Leaf::Le) => quote!(_w::Le),
        Some(Leaf::Be) => quote!(_w::Be),
        Some(Leaf::As(form)) => int(*form),
        Some(Leaf::With(ty)) => ty.to_token_stream(),
        Some(Leaf::OneOf(form)) => oneof(*form),
        None if is_counted || encoding.sequence_keys().next().is_some() => sequence(encoding, is_counted),
        None => quote!(_w::Plain),
    };
    if let Some(Keyed { value: times, .. }) = &encoding.repeat {
        tokens = quote!(_w::Repeat<{ #times }, #tokens>);
    }
    if let Some(sized) = &encoding.sized {
        let form = int(sized.value);
        tokens = quote!(_w::Framed<#form, #tokens>);
    }
    tokens
}

fn sequence(encoding: &Encoding, is_counted: bool) -> TokenStream {
    let mut length = match encoding.len.as_ref().map(|len| len.value) {
        Some(Some(form)) => int(form),
        Some(None) => quote!(_w::Rest),
        None if is_counted => quote!(_w::Given),
        None => quote!(_w::Auto),
    };
    if let Some(Keyed { value: max, .. }) = &encoding.max {
        length = quote!(_w::Max<{ #max }, #length>);
    }
    let nested = |slot: &Option<Keyed<Box<Encoding>>>| {
        slot.as_ref().map_or_else(|| quote!(_w::Plain), |nested| encoding_type(&nested.value, false))
    };
    if encoding.key.is_some() || encoding.value.is_some() {
        let (key, value) = (nested(&encoding.key), nested(&encoding.value));
        return quote!(_w::Seq<#length, _w::Pair<#key, #value>>);
    }
    let each = nested(&encoding.each);
    quote!(_w::Seq<#length, #each>)
}

pub(super) fn int(int: Int) -> TokenStream {
    let ty = format_ident!("{}{}", if int.signed { "i" } else { "u" }, int.bits);
    let form = match (int.form, int.signed) {
        (Form::Le, _) => quote!(Le),
        (Form::Be, _) => quote!(Be),
        (Form::Variable, false) => quote!(VarUint),
        (Form::Variable, true) => quote!(VarInt),
    };
    quote!(_w::As<_w::#ty, _w::#form>)
}

pub(super) fn oneof(form: TagForm) -> TokenStream {
    let tag = match form {
        TagForm::Int(form) => int(form),
        TagForm::Name => quote!(_w::Name),
    };
    quote!(_w::OneOf<#tag>)
}

/// The encoding of a constant that is a number or a string, and for a number its type after that.
pub(super) fn magic_arguments(magic: &Magic) -> TokenStream {
    let MagicValue::Int(literal, ty) = &magic.value else { return sequence(&magic.encoding, false) };
    let encoding = encoding_type(&magic.encoding, false);
    let check = match magic.encoding.leaf.as_ref().map(|leaf| &leaf.value) {
        Some(Leaf::VarUint) => quote!(VarUintField),
        Some(Leaf::VarInt) => quote!(VarIntField),
        _ => quote!(PlainField),
    };
    quote_spanned!(pointing_at(literal)=> <_w::#ty as _w::check::#check<'_, #encoding>>::Encoding, _w::#ty)
}

pub(super) fn range(range: &Range) -> TokenStream {
    let version = |bound: &Keyed<Expr>| {
        let value = &bound.value;
        match integer(value) {
            Some(_) => quote!(_w::Version::new(#value)),
            None => quote_spanned!(value.span()=> {
            #[allow(unused_imports)]
            use _w::OtherBound as _;
            _w::Bound(#value).version()
            }),
        }
    };
    let (since, until) = (range.since.iter().map(version), range.until.iter().map(version));
    quote!(_w::VersionRange::ALL #(.with_since(#since))* #(.with_until(#until))*)
}

/// A tag as an `i128` or a `&str`.
pub(super) fn tag_value(tag: &Tag) -> TokenStream {
    let expr = &tag.expr;
    match (tag.kind, integer(expr)) {
        (TagKind::Name, _) => quote!(#expr),
        (TagKind::Number, Some(number)) => Literal::i128_unsuffixed(number).into_token_stream(),
        // A cast would leave `1 << 31` an `i32`.
        (TagKind::Number, None) if is_arithmetic(expr) => {
            quote!(::core::convert::identity::<_w::i128>(#expr))
        }
        (TagKind::Number, None) => quote_spanned!(pointing_at(expr)=> (#expr) as _w::i128),
    }
}

/// Whether `expr` is made of numbers that have no type yet.
fn is_arithmetic(expr: &Expr) -> bool {
    match expr {
        Expr::Lit(ExprLit { lit: Lit::Int(int), .. }) => int.suffix().is_empty(),
        Expr::Binary(binary) => is_arithmetic(&binary.left) && is_arithmetic(&binary.right),
        Expr::Unary(ExprUnary { op: UnOp::Neg(_), expr, .. }) => is_arithmetic(expr),
        Expr::Paren(paren) => is_arithmetic(&paren.expr),
        Expr::Group(group) => is_arithmetic(&group.expr),
        _ => false,
    }
}

/// `(Literal, VersionRange)`.
pub(super) fn tag_with_range(tag: &Tag) -> TokenStream {
    let (value, versions) = (tag_value(tag), range(&tag.range));
    let kind = if tag.kind == TagKind::Name { quote!(Name) } else { quote!(Int) };
    quote!((_w::Literal::#kind(#value), #versions))
}
