//! Emits the schema.

use proc_macro2::TokenStream;
use quote::quote;

use super::presence;
use crate::attr::TagKind;
use crate::lower::{
    Arm, BitStep, Body, ByteOrder, Case, Codec, Constant, Expression, Field, Other, Shape, Source, Step, Tag,
    flattened,
};
use crate::model::Role;

/// The items of the impl of `Describe`.
pub(super) fn items() -> TokenStream {
    quote! {
        const SCHEMA: &'static _w::Schema = <Self as _w::schema::SchemaIn<_w::Little>>::SCHEMA;

        fn __schema<__O: _w::Order>() -> impl _w::schema::Described { _w::schema::InOrder::<Self, __O>::NEW }
    }
}

/// The items of the impl of `SchemaIn<__O>`.
pub(super) fn in_order(codec: &Codec<'_>) -> TokenStream {
    let (name, doc, is_transparent, order) =
        (&codec.ty.name, &codec.ty.doc, codec.is_transparent, &codec.order);
    let (schema, outline) = match &codec.shape {
        Shape::Flags { form, set } => {
            (quote!(&_w::schema::flags::<#form, #order>(&_w::schema::flag_set::<#set>(#name, #doc))), None)
        }
        Shape::Struct(body) => {
            let parts = parts(codec, body);
            let structure = quote!(_w::schema::structure(#name, #doc, #is_transparent, #parts));
            let structure = with_default(codec, framed(body, &quote!(framed_struct), structure));
            (quote!(&_w::Schema::Struct(&#structure)), Some(outline(codec)))
        }
        Shape::Enum { encoding, .. } => (quote!(_w::schema::of::<#encoding, Self, #order>()), None),
    };
    let (schema, outline) = match codec.schema {
        Some(given) => (quote!(_w::schema::given::<Self, __O>(#given)), outline.or(Some(schema))),
        None => (schema, outline),
    };
    let outline = outline.into_iter();
    quote!(const SCHEMA: &'static _w::Schema = #schema; #(const OUTLINE: &'static _w::Schema = #outline;)*)
}

/// The item of the impl of `DescribeEnum`.
pub(super) fn variants(codec: &Codec<'_>) -> TokenStream {
    let order = if codec.has_own_order() { quote!(_w::Little) } else { quote!(__O) };
    quote! {
        fn variants<__O: _w::Order>() -> impl _w::schema::Described {
            _w::schema::InOrder::<Self, #order, _w::schema::Variants>::NEW
        }
    }
}

/// The items of the impl of `SchemaIn<__O, Variants>`.
pub(super) fn variants_in_order(codec: &Codec<'_>) -> TokenStream {
    let (name, doc, ignore_case) = (&codec.ty.name, &codec.ty.doc, codec.ignore_case);
    let variants = codec.shape.arms().iter().map(|arm| variant(codec, arm));
    let mut enumeration = quote!(_w::schema::enumeration(#name, #doc, #ignore_case, &[#(#variants),*]));
    if let Shape::Enum { number: Some(form), byte_len: Some(_), .. } = &codec.shape {
        enumeration =
            quote!(_w::schema::with_byte_tags(#enumeration, _w::schema::number::<#form, _w::Little>()));
    }
    let enumeration = with_default(codec, enumeration);
    let outline = (!codec.has_own_order()).then(|| outline(codec)).into_iter();
    quote! {
        const SCHEMA: &'static _w::Schema = &_w::schema::untagged(&#enumeration);
        #(const OUTLINE: &'static _w::Schema = #outline;)*
    }
}

/// What the type gives in a survey. Of one with an order of its own, only the first part matters.
fn outline(codec: &Codec<'_>) -> TokenStream {
    let order = ByteOrder::Inherited;
    let steps = codec.shape.bodies().flat_map(|body| flattened(&body.steps));
    let parts = steps.flat_map(|step| match step {
        Step::Constant(constant) => {
            let Constant { value, literal, encoding, args, .. } = &**constant;
            let args = args.ty();
            vec![quote!(&_w::constant::outline::<#encoding, _, #args, #order>(#value, #literal))]
        }
        Step::Field(field) => {
            let described = field.all_cases().map(|case| &case.described);
            described.map(|described| quote!(_w::schema::part::<#described, #order>())).collect()
        }
        Step::Sized { form, .. } => vec![quote!(&_w::schema::size::<#form, #order>())],
        Step::Skipped(..)
        | Step::Origin { .. }
        | Step::Guard(..)
        | Step::Bits(_)
        | Step::Start
        | Step::Mark(_)
        | Step::Derived(_)
        | Step::Padding { .. } => Vec::new(),
    });
    let has_own_order = codec.has_own_order();
    let parts = parts.take(if has_own_order { 1 } else { usize::MAX });
    quote!(&_w::schema::outline(&[#(#parts),*], #has_own_order))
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
    let keeps = |kind| arm.other.as_ref().is_some_and(|other| other.kind == kind && other.ranges.is_empty());
    let (numbers, names, parts) = (keeps(TagKind::Number), keeps(TagKind::Name), parts(codec, &arm.body));
    let variant = framed(
        &arm.body,
        &quote!(framed_variant),
        quote!(_w::schema::with_body(#bare, (#numbers, #names), #parts)),
    );
    match arm.ranged() {
        Some(Other { ranges, .. }) => quote!(_w::schema::with_tag_ranges(#variant, &[#(#ranges),*])),
        None => variant,
    }
}

/// Adds what goes around a body's fields to its schema with the function `add`, if there is anything.
fn framed(body: &Body<'_>, add: &TokenStream, schema: TokenStream) -> TokenStream {
    let parts = flattened(&body.steps).filter_map(|step| match step {
        Step::Sized { form, order, .. } => {
            Some(quote!(size: _w::Some(_w::schema::number::<#form, #order>())))
        }
        Step::Padding { align, .. } => Some(quote!(align: #align)),
        Step::Origin { origin, .. } => Some(quote!(origin: _w::Some(#origin))),
        Step::Bits(BitStep::Last { pads: true, .. }) => Some(quote!(pads_bits: true)),
        Step::Guard(Expression { text, .. }, _) => Some(quote!(when: _w::Some(#text))),
        _ => None,
    });
    let parts: Vec<_> = parts.collect();
    if parts.is_empty() {
        return schema;
    }
    quote!(_w::schema::#add(#schema, &const { _w::schema::Framing { #(#parts,)* .._w::schema::Framing::NONE } }))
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
            Step::Skipped(..)
            | Step::Sized { .. }
            | Step::Origin { .. }
            | Step::Guard(..)
            | Step::Bits(_)
            | Step::Start
            | Step::Mark(_)
            | Step::Derived(_)
            | Step::Padding { .. } => {}
        }
    }
    quote!(&[#(#at_start),*], &[#(#fields),*])
}

fn field(codec: &Codec<'_>, field: &Field<'_>, constants: &[TokenStream]) -> TokenStream {
    let (name, doc, Case { described, order, max, ranges, .. }) = (field.name, field.doc, &field.own);
    let is_plain = field.presence.is_always() && field.cases.is_empty() && max.is_none() && ranges.is_empty();
    let schema = if is_plain && constants.is_empty() {
        quote!(_w::schema::field(#name, #doc, _w::schema::of::<#described, #order>))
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
    let expressions = field.expressions.iter().map(|(key, text, encoding)| match encoding {
        Some(index) => quote!((#key, #text, _w::Some(#index))),
        None => quote!((#key, #text, _w::None)),
    });
    let schema = match field.expressions.is_empty() {
        true => schema,
        false => quote!(_w::schema::with_expressions(#schema, &[#(#expressions),*])),
    };
    match &field.source {
        Source::Stored if matches!(field.slot.role, Role::Reserved) => {
            quote!(_w::schema::with_source(#schema, &_w::schema::Source::Reserved))
        }
        Source::Stored => schema,
        Source::Computed { described, .. } | Source::FilledIn { described, .. } => {
            quote!(_w::schema::with_source(#schema, &#described))
        }
    }
}

fn case(codec: &Codec<'_>, field: &Field<'_>, case: &Case<'_>) -> TokenStream {
    let Case { versions, described, order, ranges, .. } = case;
    let max = match case.max {
        Some(max) => quote!(_w::Some(const { #max })),
        None => quote!(_w::None),
    };
    let default = field.slot.absent(|default| super::unwrapped(&default.evaluate(&TokenStream::new())));
    let absent = match (field.presence.is_trailing(), case.is_generic) {
        (false, _) => quote!(TypeDefault),
        // Only the decoder knows the arguments, such as the length that the default would have to have.
        (true, _) if !case.args.is_empty() || !field.slot.has_constant_default() || !codec.encodes => {
            quote!(End)
        }
        (true, false) => {
            let arguments = case.arguments();
            quote!(Default(|__writer| _w::write::alone::<#arguments>(&#default, (), __writer)))
        }
        // The impl of `Describe` doesn't require a generic field to have a default, or to be one that can be written.
        (true, true) if case.is_bare_option || field.slot.default.is_some() => quote!(End),
        (true, true) => quote!(TypeDefault),
    };
    quote! {
        _w::schema::Case {
            versions: #versions,
            schema: _w::schema::of::<#described, #order>,
            max: #max,
            ranges: &[#(#ranges),*],
            absent: _w::schema::Absent::#absent,
        }
    }
}

fn constant(constant: &Constant<'_>) -> TokenStream {
    let Constant { value, literal, hex_digits, versions, .. } = constant;
    let arguments = constant.arguments();
    let schema = quote!(&_w::constant::schema::<#arguments>(#value, #literal));
    quote!(_w::schema::magic(#literal, #hex_digits, #schema, #versions))
}
