//! The keys on a struct or an enum.

use proc_macro2::Ident;
use syn::parse::{ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::{Attribute, Expr, ExprPath, Path, Token, Type, WherePredicate};

use super::field::FieldAttrs;
use super::forms::{Int, TagForm};
use super::item::{Item, Keyed, wire_attributes};
use super::keys::{Place, goes_inside_encoding, reject};
use super::magic::Magic;
use super::prefix::Prefix;
use super::targets::Origin;
use super::values::{OneOf, positive};
use crate::errors::Errors;

#[derive(Default)]
pub(crate) struct TypeAttrs {
    pub(crate) krate: Option<Keyed<Path>>,
    pub(crate) bound: Option<Keyed<Vec<WherePredicate>>>,
    pub(crate) transparent: Option<Keyed<()>>,
    pub(crate) setters: Option<Keyed<()>>,
    pub(crate) visit: Option<Keyed<()>>,
    pub(crate) ignore_case: Option<Keyed<()>>,
    pub(crate) advisory: Option<Keyed<()>>,
    pub(crate) validate: Option<Keyed<ExprPath>>,
    pub(crate) schema: Option<Keyed<Expr>>,
    pub(crate) oneof: Option<Keyed<TagForm>>,
    pub(crate) flags: Option<Keyed<Int>>,
    pub(crate) magic: Vec<Magic>,
    pub(crate) order: Option<Keyed<Order>>,
    pub(crate) cascade: Option<Keyed<()>>,
    pub(crate) lsb_first: Option<Keyed<()>>,
    pub(crate) bits: Option<Keyed<()>>,
    pub(crate) origin: Option<Keyed<Origin>>,
    pub(crate) context: Option<Keyed<Vec<Parameter>>>,
    pub(crate) sized: Option<Keyed<Prefix>>,
    pub(crate) align: Option<Keyed<Expr>>,
    pub(crate) only: Option<Keyed<Direction>>,
    /// The keys of a type with `via`, which is written like a field. The model moves them out.
    pub(crate) whole: Option<FieldAttrs>,
    /// Whether all of it parsed.
    pub(crate) is_sound: bool,
}

/// One value of a context.
pub(crate) struct Parameter {
    pub(crate) name: Ident,
    pub(crate) ty: Type,
    pub(crate) default: Option<Expr>,
}

impl Parameter {
    /// Parses `name: Type`, and any `= VALUE` after it.
    pub(super) fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let name = input.parse()?;
        input.parse::<Token![:]>()?;
        let ty = input.parse()?;
        let default = input.parse::<Option<Token![=]>>()?.map(|_| input.parse()).transpose()?;
        Ok(Self { name, ty, default })
    }
}

#[allow(clippy::large_enum_variant, reason = "an attribute holds one")]
pub(crate) enum Order {
    Little,
    Big,
    BigIf(Expr),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Direction {
    Encode,
    Decode,
}

impl TypeAttrs {
    pub(crate) fn parse(attrs: &[Attribute], errors: &mut Errors) -> Self {
        let mut parsed = Self::default();
        parsed.is_sound = errors.none_in(|errors| {
            let items: Vec<_> = wire_attributes(attrs, errors).into_iter().flatten().collect();
            parsed.whole = items.iter().any(|item| item.key == "via").then(FieldAttrs::default);
            for item in &items {
                parsed.accept(item, errors);
            }
            if let Some(whole) = &mut parsed.whole {
                whole.finish(errors);
            }
        });
        if let Some(whole) = &mut parsed.whole {
            whole.is_sound = parsed.is_sound;
            parsed.bits = parsed.bits.or(whole.bits_key().map(|key| Keyed { key: key.clone(), value: () }));
        }
        parsed
    }

    fn accept(&mut self, item: &Item, errors: &mut Errors) {
        match item.name().as_str() {
            "crate" => item.store(&mut self.krate, item.unquoted(errors), errors),
            "bound" => item.store(&mut self.bound, predicates(item, errors), errors),
            "transparent" => item.store(&mut self.transparent, item.flag(errors), errors),
            "setters" => item.store(&mut self.setters, item.flag(errors), errors),
            "visit" => item.store(&mut self.visit, item.flag(errors), errors),
            "ignore_case" => item.store(&mut self.ignore_case, item.flag(errors), errors),
            "advisory" => item.store(&mut self.advisory, item.flag(errors), errors),
            "validate" => item.store(&mut self.validate, item.unquoted(errors), errors),
            "schema" => item.store(&mut self.schema, item.unquoted(errors), errors),
            "oneof" => item.store(&mut self.oneof, tag_form(item, errors), errors),
            "flags" => item.store(&mut self.flags, flags_form(item, errors), errors),
            "magic" => self.magic.extend(Magic::parse(item, errors)),
            "le" => item.store(&mut self.order, item.flag(errors).map(|()| Order::Little), errors),
            "be" => item.store(&mut self.order, item.flag(errors).map(|()| Order::Big), errors),
            "big_if" => item.store(&mut self.order, item.unquoted(errors).map(Order::BigIf), errors),
            "cascade" => item.store(&mut self.cascade, item.flag(errors), errors),
            "lsb_first" => item.store(&mut self.lsb_first, item.flag(errors), errors),
            "bits" if self.whole.is_none() => item.store(&mut self.bits, bits(item, errors), errors),
            "origin" => item.store(&mut self.origin, Origin::parse(item, errors), errors),
            "context" => item.store(&mut self.context, context(item, errors), errors),
            "sized" => item.store(&mut self.sized, Prefix::parse(item, errors), errors),
            "align" => item.store(&mut self.align, positive(item, errors), errors),
            "encode_only" => {
                item.store(&mut self.only, item.flag(errors).map(|()| Direction::Encode), errors)
            }
            "decode_only" => {
                item.store(&mut self.only, item.flag(errors).map(|()| Direction::Decode), errors)
            }
            name => match &mut self.whole {
                Some(whole) if goes_inside_encoding(name) || name == "count" => whole.accept(item, errors),
                _ => reject(&item.key, Place::Type, errors),
            },
        }
    }

    pub(crate) fn big_if(&self) -> Option<(&Ident, &Expr)> {
        if let Some(Keyed { key, value: Order::BigIf(expr) }) = &self.order {
            Some((key, expr))
        } else {
            None
        }
    }

    pub(crate) fn is_in_turn(&self) -> bool {
        matches!(self.oneof, Some(Keyed { value: TagForm::InTurn, .. }))
    }

    pub(crate) fn context(&self) -> &[Parameter] {
        self.context.as_ref().map_or(&[], |context| &context.value)
    }

    pub(crate) fn goes(&self, direction: Direction) -> bool {
        self.only.as_ref().is_none_or(|only| only.value == direction)
    }
}

fn tag_form(item: &Item, errors: &mut Errors) -> Option<TagForm> {
    match OneOf::parse(item, errors)? {
        OneOf::Tag(form) => Some(form),
        OneOf::From(from) => {
            errors.on(
                from.key,
                "`from` goes on the field that holds the enum; here, write `oneof(tag = u8)` or another form",
            );
            None
        }
    }
}

fn bits(item: &Item, errors: &mut Errors) -> Option<()> {
    if !item.is_bare() {
        errors
            .on(&item.key, "here `bits` takes no width; that of a tag goes on the field that holds the enum");
    }
    Some(())
}

fn context(item: &Item, errors: &mut Errors) -> Option<Vec<Parameter>> {
    let (list, parser) =
        (item.list(errors)?, |input: ParseStream<'_>| input.parse_terminated(Parameter::parse, Token![,]));
    Some(parser.parse2(list.clone()).map_err(|_| item.misused(list, errors)).ok()?.into_iter().collect())
}

fn predicates(item: &Item, errors: &mut Errors) -> Option<Vec<WherePredicate>> {
    let list = item.list(errors)?;
    let parsed = Punctuated::<WherePredicate, Token![,]>::parse_terminated.parse2(list.clone());
    Some(parsed.map_err(|_| item.misused(list, errors)).ok()?.into_iter().collect())
}

fn flags_form(item: &Item, errors: &mut Errors) -> Option<Int> {
    let list = item.list(errors)?;
    Int::parse(&syn::parse2(list.clone()).map_err(|_| item.misused(list, errors)).ok()?, &[], errors)
}
