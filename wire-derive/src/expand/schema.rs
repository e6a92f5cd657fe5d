//! Emits the schema.

use proc_macro2::TokenStream;
use quote::quote;

use super::presence;
use crate::attr::TagKind;
use crate::lower::{Arm, Body, Case, Codec, Constant, ConstantValue, Field, Shape, Step, Tag};

/// The item of the impl of `Describe`.
pub(super) fn items(codec: &Codec<'_>) -> TokenStream {
    let (name, doc, is_transparent) = (&codec.ty.name, &codec.ty.doc, codec.is_transparent);
    let schema = match (codec.schema, &codec.shape) {
        (Some(given), _) => quote!(#given),
        (None, Shape::Flags { form, set }) => {
            quote!(&_w::schema::flags::<#form>(&_w::schema::flag_set::<#set>(#name, #doc)))
        }
        (None, Shape::Struct(body)) => {
            let parts = parts(body);
            let structure =
                with_default(codec, quote!(_w::schema::structure(#name, #doc, #is_transparent, #parts)));
            quote!(&_w::Schema::Struct(&#structure))
        }
        (None, Shape::Enum { encoding, .. }) => quote!(<#encoding as _w::DescribeAs<Self>>::SCHEMA),
    };
    quote!(const SCHEMA: &'static _w::Schema = #schema;)
}

/// The item of the impl of `DescribeEnum`.
pub(super) fn variants(codec: &Codec<'_>) -> TokenStream {
    let (name, doc, ignore_case) = (&codec.ty.name, &codec.ty.doc, codec.ignore_case);
    let variants = codec.shape.arms().iter().map(variant);
    let enumeration =
        with_default(codec, quote!(_w::schema::enumeration(#name, #doc, #ignore_case, &[#(#variants),*])));
    quote!(const ENUM: &'static _w::Enum = &#enumeration;)
}

/// A generic type goes without: whether it has a `Default` and a codec depends on its arguments.
fn with_default(codec: &Codec<'_>, schema: TokenStream) -> TokenStream {
    let is_generic = !codec.ty.input.generics.params.is_empty();
    if is_generic { schema } else { quote!(_w::schema::with_default!(Self, #schema)) }
}

fn variant(arm: &Arm<'_>) -> TokenStream {
    let (name, doc, tags) = (&arm.name, arm.doc, arm.tags.iter().map(Tag::with_versions));
    let bare = quote!(_w::schema::variant(#name, #doc, &[#(#tags),*]));
    if arm.other.is_none() && arm.body.steps.is_empty() {
        return bare;
    }
    let keeps = |kind| arm.other.as_ref().is_some_and(|other| other.kind == kind);
    let (numbers, names, parts) = (keeps(TagKind::Number), keeps(TagKind::Name), parts(&arm.body));
    quote!(_w::schema::with_body(#bare, (#numbers, #names), #parts))
}

/// Two arguments: the constants at the start, and the fields, each with the constants before it.
fn parts(body: &Body<'_>) -> TokenStream {
    let (mut at_start, mut before_field, mut fields) = (Vec::new(), Vec::new(), Vec::new());
    for step in &body.steps {
        match step {
            Step::Constant(it) if it.is_on_field => before_field.push(constant(it)),
            Step::Constant(it) => at_start.push(constant(it)),
            Step::Field(it) => fields.push(field(it, &std::mem::take(&mut before_field))),
            Step::Skipped(_) => {}
        }
    }
    quote!(&[#(#at_start),*], &[#(#fields),*])
}

fn field(field: &Field<'_>, constants: &[TokenStream]) -> TokenStream {
    let (name, doc, arguments) = (field.name, field.doc, &field.own.arguments);
    if field.presence.is_always() && constants.is_empty() && field.cases.is_empty() && field.own.max.is_none()
    {
        return quote!(_w::schema::field(#name, #doc, _w::schema::of::<#arguments>));
    }
    let (presence, is_trailing) = (presence::describe(field), field.presence.is_trailing());
    let (own, cases) = (case(field, &field.own), field.cases.iter().map(|it| case(field, it)));
    quote!(_w::schema::full_field(#name, #doc, &[#(#constants),*], #presence, #is_trailing, #own, &[#(#cases),*]))
}

fn case(field: &Field<'_>, case: &Case<'_>) -> TokenStream {
    let Case { versions, arguments, .. } = case;
    let max = match case.max {
        Some(max) => quote!(_w::Some(const { #max })),
        None => quote!(_w::None),
    };
    let default = field.slot.absent();
    let absent = match (field.presence.is_trailing(), case.is_generic) {
        (false, _) => quote!(TypeDefault),
        // Only the decoder knows the length that the default would have to have.
        (true, _) if field.args.is_some() => quote!(End),
        (true, false) => quote!(Default(|__writer| __writer.write_as::<#arguments>(&#default))),
        // The impl of `Describe` doesn't require a generic field to have a default, or to be one that can be written.
        (true, true) if case.is_bare_option || field.slot.default.is_some() => quote!(End),
        (true, true) => quote!(TypeDefault),
    };
    quote! {
        _w::schema::Case {
            versions: #versions,
            schema: _w::schema::of::<#arguments>,
            max: #max,
            absent: _w::schema::Absent::#absent,
        }
    }
}

fn constant(constant: &Constant<'_>) -> TokenStream {
    let (literal, hex_digits, schema) = match &constant.value {
        ConstantValue::Number { literal, arguments, hex_digits } => {
            (quote!(Int(#literal as _w::i128)), *hex_digits, quote!(_w::schema::of::<#arguments>()))
        }
        ConstantValue::Name { literal, encoding } => {
            (quote!(Name(#literal)), 0, quote!(_w::schema::of::<#encoding, _w::str>()))
        }
        ConstantValue::Bytes(bytes) => {
            (quote!(Bytes(#bytes)), 0, quote!(&_w::schema::raw_bytes(#bytes.len())))
        }
    };
    let versions = &constant.versions;
    quote!(_w::schema::magic(_w::Literal::#literal, #hex_digits, #schema, #versions))
}
