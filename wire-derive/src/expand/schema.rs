//! Emits the schema.

use proc_macro2::TokenStream;
use quote::quote;

use super::presence;
use crate::attr::TagKind;
use crate::lower::{
    Arm, Body, Case, Codec, Constant, Expression, Field, Origin, Shape, Step, Tag, flattened,
};

/// The item of the impl of `Describe`.
pub(super) fn items(codec: &Codec<'_>) -> TokenStream {
    let (name, doc, is_transparent) = (&codec.ty.name, &codec.ty.doc, codec.is_transparent);
    let schema = match (codec.schema, &codec.shape) {
        (Some(given), _) => quote!(#given),
        (None, Shape::Flags { form, set }) => {
            quote!(&_w::schema::flags::<#form>(&_w::schema::flag_set::<#set>(#name, #doc)))
        }
        (None, Shape::Struct(body)) => {
            let parts = parts(codec, body);
            let structure = quote!(_w::schema::structure(#name, #doc, #is_transparent, #parts));
            let structure = with_default(codec, framed(body, &quote!(framed_struct), structure));
            quote!(&_w::Schema::Struct(&#structure))
        }
        (None, Shape::Enum { encoding, .. }) => quote!(<#encoding as _w::DescribeAs<Self>>::SCHEMA),
    };
    quote!(const SCHEMA: &'static _w::Schema = #schema;)
}

/// The item of the impl of `DescribeEnum`.
pub(super) fn variants(codec: &Codec<'_>) -> TokenStream {
    let (name, doc, ignore_case) = (&codec.ty.name, &codec.ty.doc, codec.ignore_case);
    let variants = codec.shape.arms().iter().map(|arm| variant(codec, arm));
    let mut enumeration = quote!(_w::schema::enumeration(#name, #doc, #ignore_case, &[#(#variants),*]));
    if let Shape::Enum { number: Some(form), byte_len: Some(_), .. } = &codec.shape {
        enumeration = quote!(_w::schema::with_byte_tags(#enumeration, _w::Number::of::<#form>()));
    }
    let enumeration = with_default(codec, enumeration);
    quote!(const ENUM: &'static _w::Enum = &#enumeration;)
}

/// A generic type goes without: whether it has a `Default` and a codec depends on its arguments.
fn with_default(codec: &Codec<'_>, schema: TokenStream) -> TokenStream {
    let is_generic = !codec.ty.input.generics.params.is_empty();
    if is_generic { schema } else { quote!(_w::schema::with_default!(Self, #schema)) }
}

fn variant(codec: &Codec<'_>, arm: &Arm<'_>) -> TokenStream {
    let (name, doc, tags) = (&arm.name, arm.doc, arm.tags.iter().map(Tag::with_versions));
    let bare = quote!(_w::schema::variant(#name, #doc, &[#(#tags),*]));
    if arm.other.is_none() && arm.body.steps.is_empty() {
        return bare;
    }
    let keeps = |kind| arm.other.as_ref().is_some_and(|other| other.kind == kind && other.range.is_none());
    let (numbers, names, parts) = (keeps(TagKind::Number), keeps(TagKind::Name), parts(codec, &arm.body));
    let variant = framed(
        &arm.body,
        &quote!(framed_variant),
        quote!(_w::schema::with_body(#bare, (#numbers, #names), #parts)),
    );
    match arm.tag_range() {
        Some((_, range)) => quote!(_w::schema::with_tag_range(#variant, &#range)),
        None => variant,
    }
}

/// Adds a body's size and padding to its schema with the function `add`, if it has either.
fn framed(body: &Body<'_>, add: &TokenStream, schema: TokenStream) -> TokenStream {
    let (mut size, mut padding) = (None, None);
    for step in flattened(&body.steps) {
        match step {
            Step::Sized { form, .. } => size = Some(quote!(_w::Some(_w::Number::of::<#form>()))),
            Step::Padding { align, .. } => padding = Some(quote!(#align)),
            _ => {}
        }
    }
    if size.is_none() && padding.is_none() {
        return schema;
    }
    let (size, align) = (size.unwrap_or_else(|| quote!(_w::None)), padding.unwrap_or_else(|| quote!(1)));
    quote!(_w::schema::#add(#schema, &const { _w::schema::Framing { size: #size, align: #align } }))
}

/// Two arguments: the constants at the start, and the fields, each with the constants before it.
fn parts(codec: &Codec<'_>, body: &Body<'_>) -> TokenStream {
    let (mut at_start, mut before_field, mut fields) = (Vec::new(), Vec::new(), Vec::new());
    for step in flattened(&body.steps) {
        match step {
            Step::Constant(it) if it.is_on_field => before_field.push(constant(it)),
            Step::Constant(it) => at_start.push(constant(it)),
            Step::Field(it) => fields.push(field(codec, it, &std::mem::take(&mut before_field))),
            // The fields and `framed` say all that there is to say of these.
            Step::Skipped(_)
            | Step::Sized { .. }
            | Step::BitRun { .. }
            | Step::Origin
            | Step::Mark(_)
            | Step::Derived(_)
            | Step::Padding { .. } => {}
        }
    }
    quote!(&[#(#at_start),*], &[#(#fields),*])
}

fn field(codec: &Codec<'_>, field: &Field<'_>, constants: &[TokenStream]) -> TokenStream {
    let (name, doc, Case { arguments, max, ranges, .. }) = (field.name, field.doc, &field.own);
    let is_plain = field.presence.is_always() && field.cases.is_empty() && max.is_none() && ranges.is_empty();
    let schema = if is_plain && constants.is_empty() {
        quote!(_w::schema::field(#name, #doc, _w::schema::of::<#arguments>))
    } else {
        let (presence, is_trailing) = (presence::describe(field), field.presence.is_trailing());
        let (own, cases) =
            (case(codec, field, &field.own), field.cases.iter().map(|it| case(codec, field, it)));
        quote!(_w::schema::full_field(#name, #doc, &[#(#constants),*], #presence, #is_trailing, #own, &[#(#cases),*]))
    };
    let schema = match &field.rule {
        Some(Expression { text, .. }) => quote!(_w::schema::with_rule(#schema, #text)),
        None => schema,
    };
    match &field.origin {
        Origin::Stored => schema,
        Origin::Computed { source, .. } | Origin::FilledIn { source, .. } => {
            quote!(_w::schema::with_source(#schema, &#source))
        }
    }
}

fn case(codec: &Codec<'_>, field: &Field<'_>, case: &Case<'_>) -> TokenStream {
    let Case { versions, arguments, ranges, .. } = case;
    let max = match case.max {
        Some(max) => quote!(_w::Some(const { #max })),
        None => quote!(_w::None),
    };
    let default = field.slot.absent();
    let absent = match (field.presence.is_trailing(), case.is_generic) {
        (false, _) => quote!(TypeDefault),
        // Only the decoder knows the arguments, such as the length that the default would have to have.
        (true, _) if !case.args.is_empty() || !codec.encodes => quote!(End),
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
            ranges: &[#(#ranges),*],
            absent: _w::schema::Absent::#absent,
        }
    }
}

fn constant(constant: &Constant<'_>) -> TokenStream {
    let Constant { value, literal, encoding, hex_digits, versions, .. } = constant;
    let schema = quote!(&_w::constant::schema::<#encoding, _>(#value, #literal));
    quote!(_w::schema::magic(#literal, #hex_digits, #schema, #versions))
}
