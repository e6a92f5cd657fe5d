//! Turns a validated type into [`Step`]s. What each attribute means is decided here, once for all the emitters.

mod constants;
mod encodings;
mod expression;
mod steps;

use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote};
use syn::ext::IdentExt;
use syn::{Expr, Lit};

pub(crate) use self::constants::{Tag, Versions};
pub(crate) use self::encodings::int;
pub(crate) use self::expression::Expression;
pub(crate) use self::steps::{
    Arm, Body, Case, Codec, Constant, ConstantValue, Field, Gate, Other, Presence, Shape, Slot, Step,
};
use crate::attr::{Encoding, Magic, MagicValue, Range, TagForm, TagKind};
use crate::model::{self, Type, Variant};
use crate::tokens::find_variable;

pub(crate) fn lower<'a>(ty: &'a Type<'a>) -> Codec<'a> {
    let attrs = &ty.attrs;
    let shape = match (&ty.body, &attrs.flags) {
        (_, Some(flags)) => {
            let form = int(flags.value);
            Shape::Flags { set: quote!(<#form as _w::check::FlagsForm<Self>>::Flags), form }
        }
        (model::Body::Struct(fields), None) => {
            Shape::Struct(Scope { ty, fields }.body(quote!(Self), &ty.name, &attrs.magic, fields))
        }
        // `validate` has refused a union, and an enum without `oneof`.
        (model::Body::Enum(_) | model::Body::Union, None) => {
            let form = attrs.oneof.as_ref().map_or(TagForm::Name, |oneof| oneof.value);
            Shape::Enum {
                encoding: encodings::oneof(form),
                number: if let TagForm::Int(form) = form { Some(int(form)) } else { None },
                kinds: [TagKind::Number, TagKind::Name]
                    .into_iter()
                    .filter(|&kind| ty.has_tags(kind))
                    .collect(),
                arms: ty.variants().iter().map(|variant| arm(ty, variant)).collect(),
            }
        }
    };
    Codec {
        ty,
        is_versioned: !ty.ranges().is_empty(),
        ignore_case: attrs.ignore_case.is_some(),
        is_transparent: attrs.transparent.is_some(),
        validate: attrs.validate.as_ref().map(|validate| &validate.value),
        schema: attrs.schema.as_ref().map(|schema| &schema.value),
        shape,
    }
}

fn arm<'a>(ty: &'a Type<'a>, variant: &'a Variant<'a>) -> Arm<'a> {
    let (ident, scope) = (variant.ident, Scope { ty, fields: &variant.fields });
    let other = variant.other().zip(variant.fields.first());
    Arm {
        name: ident.unraw().to_string(),
        doc: &variant.doc,
        tags: variant.attrs.tags.iter().map(|tag| Tag::of(tag, ty)).collect(),
        other: other.map(|(kind, field)| Other { kind, slot: scope.slot(field) }),
        body: scope.body(quote!(Self::#ident), &variant.site, &variant.attrs.magic, variant.payload()),
    }
}

/// The fields of one struct or variant, which each other's expressions can name.
#[derive(Clone, Copy)]
struct Scope<'a> {
    ty: &'a Type<'a>,
    fields: &'a [model::Field<'a>],
}

impl<'a> Scope<'a> {
    /// `payload` is the fields less the one that keeps an unknown tag.
    fn body(
        self,
        path: TokenStream,
        site: &'a str,
        magic: &'a [Magic],
        payload: &'a [model::Field<'a>],
    ) -> Body<'a> {
        let mut steps: Vec<_> = magic.iter().map(|magic| constant(magic, site, false)).collect();
        for field in payload {
            steps.extend(field.attrs.magic.iter().map(|magic| constant(magic, &field.site, true)));
            steps.push(match field.attrs.skip {
                Some(_) => Step::Skipped(self.slot(field)),
                None => Step::Field(Box::new(self.field(field))),
            });
        }
        Body { path, site, slots: self.fields.iter().map(|field| self.slot(field)).collect(), steps }
    }

    fn slot(self, field: &'a model::Field<'a>) -> Slot<'a> {
        let mut expressions = self.fields.iter().flat_map(|field| field.attrs.expressions());
        let is_named = |name| expressions.any(|expr| find_variable(&expr.value, name).is_some());
        Slot {
            member: &field.member,
            ty: &field.input.ty,
            local: local(field),
            default: field.attrs.default.as_ref().map(|default| &default.value),
            is_named_later: field.input.ident.as_ref().is_some_and(is_named),
        }
    }

    fn field(self, field: &'a model::Field<'a>) -> Field<'a> {
        let attrs = &field.attrs;
        let count = |count| quote!(_w::expression::Count::count(#count));
        Field {
            slot: self.slot(field),
            name: &field.name,
            doc: &field.doc,
            site: &field.site,
            presence: self.presence(field),
            is_lossless: attrs.lossless.is_some(),
            args: attrs.count.as_ref().map(|expr| self.expression(&expr.value, count)),
            own: self.case(field, &attrs.range, &attrs.encoding),
            cases: attrs.cases.iter().map(|case| self.case(field, &case.value.0, &case.value.1)).collect(),
        }
    }

    fn presence(self, field: &model::Field<'_>) -> Presence {
        let attrs = &field.attrs;
        let holds = |when| quote!(_w::Ok(_w::check::Condition::holds(#when)));
        let gates = [
            attrs.range.key().map(|_| Gate::Versions(Versions::of(&attrs.range))),
            attrs.trailing.as_ref().map(|_| Gate::InputLeft),
            attrs.when.as_ref().map(|when| Gate::When(self.expression(&when.value, holds))),
        ];
        Presence(gates.into_iter().flatten().collect())
    }

    fn case(self, field: &model::Field<'_>, range: &Range, keys: &'a Encoding) -> Case<'a> {
        let (field_type, encoding) =
            (&field.input.ty, encodings::encoding_type(keys, field.attrs.count.is_some()));
        let is_generic = self.ty.is_generic(&quote!(#encoding #field_type));
        // A generic field has a bound on the impl instead, which is checked where the type is used.
        let checked = if is_generic { encoding.clone() } else { encodings::checked(field, keys, &encoding) };
        Case {
            versions: Versions::of(range),
            encoding,
            arguments: quote!(#checked, #field_type),
            is_generic,
            is_bare_option: keys.is_bare_option(),
            takes_rest: keys.unbounded_rest().is_some(),
            max: keys.inside_some().unwrap_or(keys).max.as_ref().map(|max| &max.value),
        }
    }

    fn expression(self, expr: &Expr, convert: impl FnOnce(TokenStream) -> TokenStream) -> Expression {
        let binding = |field: &model::Field<'_>| {
            Some((find_variable(expr, field.input.ident.as_ref()?)?, local(field)))
        };
        Expression::new(expr, self.fields.iter().filter_map(binding).collect(), convert)
    }
}

fn local(field: &model::Field<'_>) -> proc_macro2::Ident {
    format_ident!("__field{}", field.index, span = Span::call_site())
}

fn constant<'a>(magic: &'a Magic, site: &'a str, is_on_field: bool) -> Step<'a> {
    let value = match &magic.value {
        MagicValue::Int(literal, ty) => ConstantValue::Number {
            literal,
            arguments: encodings::number_constant(literal, ty, &magic.encoding),
            hex_digits: hex_digits(literal),
        },
        MagicValue::Name(literal) => {
            ConstantValue::Name { literal, encoding: encodings::sequence(&magic.encoding, false) }
        }
        MagicValue::Bytes(literal) => ConstantValue::Bytes(literal),
    };
    Step::Constant(Constant { value, versions: Versions::of(&magic.range), site, is_on_field })
}

/// A number that is written in binary, in octal or as a character shows in hex too.
fn hex_digits(literal: &Lit) -> u8 {
    let Lit::Int(int) = literal else { return 2 };
    let written = int.to_string();
    let written = written.trim_start_matches('-').strip_suffix(int.suffix()).unwrap_or_default();
    match written.split_at_checked(2) {
        Some(("0x", digits)) => {
            digits.matches(|char: char| char != '_').count().try_into().unwrap_or(u8::MAX)
        }
        Some(("0b" | "0o", _)) => 2,
        _ => 0,
    }
}
