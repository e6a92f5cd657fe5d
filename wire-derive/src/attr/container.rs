//! The keys on a struct or an enum.

use syn::parse::Parser;
use syn::punctuated::Punctuated;
use syn::{Attribute, Expr, ExprPath, Path, Token, WherePredicate};

use super::forms::{Int, TagForm};
use super::item::{Item, Keyed, wire_attributes};
use super::keys::{Place, reject};
use super::magic::Magic;
use crate::errors::Errors;

#[derive(Default)]
pub(crate) struct TypeAttrs {
    pub(crate) krate: Option<Keyed<Path>>,
    pub(crate) bound: Option<Keyed<Vec<WherePredicate>>>,
    pub(crate) transparent: Option<Keyed<()>>,
    pub(crate) setters: Option<Keyed<()>>,
    pub(crate) ignore_case: Option<Keyed<()>>,
    pub(crate) validate: Option<Keyed<ExprPath>>,
    pub(crate) schema: Option<Keyed<Expr>>,
    pub(crate) oneof: Option<Keyed<TagForm>>,
    pub(crate) flags: Option<Keyed<Int>>,
    pub(crate) magic: Vec<Magic>,
    /// Whether all of it parsed.
    pub(crate) is_sound: bool,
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
            "ignore_case" => item.store(&mut self.ignore_case, item.flag(errors), errors),
            "validate" => item.store(&mut self.validate, item.unquoted(errors), errors),
            "schema" => item.store(&mut self.schema, item.unquoted(errors), errors),
            "oneof" => item.store(&mut self.oneof, TagForm::parse(item, errors), errors),
            "flags" => item.store(&mut self.flags, flags_form(item, errors), errors),
            "magic" => self.magic.extend(Magic::parse(item, errors)),
            _ => reject(&item.key, Place::Type, errors),
        }
    }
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
