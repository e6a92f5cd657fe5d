//! The keys on a struct or an enum.

use proc_macro2::Ident;
use syn::parse::{ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::{Attribute, Expr, ExprPath, Path, Token, Type, WherePredicate};

use super::forms::{Int, TagForm};
use super::item::{Item, Keyed, wire_attributes};
use super::keys::{Place, reject};
use super::magic::Magic;
use super::prefix::Prefix;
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
    pub(crate) context: Option<Keyed<Vec<(Ident, Type)>>>,
    pub(crate) sized: Option<Keyed<Prefix>>,
    pub(crate) align: Option<Keyed<Expr>>,
    pub(crate) only: Option<Keyed<Direction>>,
    /// Whether all of it parsed.
    pub(crate) is_sound: bool,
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
            for item in wire_attributes(attrs, errors).iter().flatten() {
                parsed.accept(item, errors);
            }
        });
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
            "context" => item.store(&mut self.context, context(item, errors), errors),
            "sized" => item.store(&mut self.sized, Prefix::parse(item, errors), errors),
            "align" => item.store(&mut self.align, positive(item, errors), errors),
            "encode_only" => {
                item.store(&mut self.only, item.flag(errors).map(|()| Direction::Encode), errors)
            }
            "decode_only" => {
                item.store(&mut self.only, item.flag(errors).map(|()| Direction::Decode), errors)
            }
            _ => reject(&item.key, Place::Type, errors),
        }
    }

    pub(crate) fn big_if(&self) -> Option<(&Ident, &Expr)> {
        if let Some(Keyed { key, value: Order::BigIf(expr) }) = &self.order {
            Some((key, expr))
        } else {
            None
        }
    }

    /// The names and types of the context.
    pub(crate) fn context(&self) -> &[(Ident, Type)] {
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

fn context(item: &Item, errors: &mut Errors) -> Option<Vec<(Ident, Type)>> {
    let named = |input: ParseStream<'_>| {
        Ok((input.parse()?, input.parse::<Token![:]>().and_then(|_| input.parse())?))
    };
    let (list, parser) =
        (item.list(errors)?, |input: ParseStream<'_>| input.parse_terminated(named, Token![,]));
    Some(parser.parse2(list.clone()).map_err(|_| item.misused(list, errors)).ok()?.into_iter().collect())
}

fn predicates(item: &Item, errors: &mut Errors) -> Option<Vec<WherePredicate>> {
    let list = item.list(errors)?;
    let parsed = Punctuated::<WherePredicate, Token![,]>::parse_terminated.parse2(list.clone());
    Some(parsed.map_err(|_| item.misused(list, errors)).ok()?.into_iter().collect())
}

fn flags_form(item: &Item, errors: &mut Errors) -> Option<Int> {
    let list = item.list(errors)?;
    Int::parse(&syn::parse2(list.clone()).map_err(|_| item.misused(list, errors)).ok()?, None, errors)
}
