//! Turns a validated type into [`Step`]s. What each attribute means is decided here, once for all the emitters.

mod args;
mod bits;
mod body;
mod checks;
mod constants;
mod context;
mod derived;
mod encodings;
mod expression;
mod fields;
mod functions;
mod steps;

use proc_macro2::TokenStream;
use quote::quote;
use syn::ext::IdentExt;

use self::args::Args;
pub(crate) use self::args::Purpose;
use self::body::Scope;
pub(crate) use self::constants::{Tag, TagRange, Versions};
pub(crate) use self::context::Context;
use self::encodings::oneof;
pub(crate) use self::encodings::{ByteOrder, int};
pub(crate) use self::expression::Expression;
pub(crate) use self::steps::{
    Arm, BitStep, Body, Case, Codec, Constant, Covered, Derived, Duty, Field, Gate, Inputs, Other, Presence,
    Shape, Slot, Source, Step, Visited, flattened,
};
use crate::attr::{Direction, TagForm, TagKind};
use crate::model::{self, Type, Variant};

pub(crate) fn lower<'a>(ty: &'a Type<'a>) -> Codec<'a> {
    let attrs = &ty.attrs;
    let order = Scope::new(ty, &[], &[]).order();
    let shape = match (&ty.body, &attrs.flags) {
        (_, Some(flags)) => {
            let form = int(flags.value, order);
            Shape::Flags { set: quote!(<#form as _w::check::FlagsForm<Self>>::Flags), form }
        }
        (model::Body::Struct(fields), None) => Shape::Struct(Scope::new(ty, fields, fields).body(
            quote!(Self),
            &ty.name,
            &attrs.magic,
            attrs.sized.as_ref(),
            None,
        )),
        // `validate` has refused a union, and an enum without `oneof`.
        (model::Body::Enum(_) | model::Body::Union, None) => {
            enumeration(ty, attrs.oneof.as_ref().map_or(TagForm::Name, |oneof| oneof.value))
        }
    };
    Codec {
        is_in_turn: attrs.is_in_turn(),
        shares_bits: ty.shares_bits(),
        in_run: in_run(ty, &shape),
        ty,
        is_versioned: !ty.ranges().is_empty(),
        order,
        is_advisory: attrs.advisory.is_some(),
        ignore_case: attrs.ignore_case.is_some(),
        is_transparent: attrs.transparent.is_some() || ty.is_converted(),
        encodes: attrs.goes(Direction::Encode),
        decodes: attrs.goes(Direction::Decode),
        visits: attrs.visit.is_some(),
        context: Context::of(ty),
        validate: attrs.validate.as_ref().map(|validate| &validate.value),
        schema: attrs.schema.as_ref().map(|schema| &schema.value),
        shape,
    }
}

fn in_run(ty: &Type<'_>, shape: &Shape<'_>) -> Option<TokenStream> {
    let has_number = ty.attrs.flags.is_some() || ty.has_tags(TagKind::Number);
    match shape {
        Shape::Enum { .. } if ty.attrs.is_in_turn() || !has_number => None,
        _ if ty.shares_bits() => {
            let (spare, is_lsb_first) = (bits::spare_bits(ty), ty.attrs.lsb_first.is_some());
            Some(quote! {
                const SPARE_BITS: _w::Option<_w::u32> = #spare;
                const IS_LSB_FIRST: _w::Option<_w::bool> = _w::Some(#is_lsb_first);
            })
        }
        _ => (has_number && shape.is_bare()).then(TokenStream::new),
    }
}

/// Several types or values as a tuple, and one by itself.
fn tuple(parts: Vec<TokenStream>) -> TokenStream {
    if let [only] = parts.as_slice() { only.clone() } else { quote!((#(#parts),*)) }
}

fn enumeration<'a>(ty: &'a Type<'a>, form: TagForm) -> Shape<'a> {
    let scope = Scope::new(ty, &[], &[]);
    let context = Context::of(ty).map_or(Args::None, |context| Args::OwnContext(context.ty));
    let (encoding, args) = scope.ordered(scope.big_if_at(0), |style| oneof(form, style.order), context);
    Shape::Enum {
        encoding,
        args,
        number: if let TagForm::Int(form) = form { Some(int(form, scope.order())) } else { None },
        byte_len: form.byte_len(),
        has_byte_tag: matches!(form, TagForm::Int(int) if int.bits == 8 && !int.signed),
        kinds: [TagKind::Number, TagKind::Name].into_iter().filter(|&kind| ty.has_tags(kind)).collect(),
        arms: ty.variants().iter().map(|variant| arm(ty, variant)).collect(),
    }
}

fn arm<'a>(ty: &'a Type<'a>, variant: &'a Variant<'a>) -> Arm<'a> {
    let (ident, attrs, scope) =
        (variant.ident, &variant.attrs, Scope::new(ty, &variant.fields, variant.payload()));
    let kept = variant.kept_tag().zip(variant.fields.first());
    let ranges = attrs.tag_ranges.iter().map(|tag| TagRange::of(tag, ty)).collect();
    Arm {
        name: ident.unraw().to_string(),
        doc: &variant.doc,
        tags: attrs.tags.iter().map(|tag| Tag::of(tag, ty)).collect(),
        other: kept.map(|(kind, field)| Other { kind, slot: scope.slot(field), ranges }),
        drops: variant.dropped_tag(),
        body: scope.body(
            quote!(Self::#ident),
            &variant.site,
            &attrs.magic,
            attrs.sized.as_ref().or(ty.attrs.sized.as_ref()),
            attrs.when.as_ref().map(|when| &when.value),
        ),
    }
}
