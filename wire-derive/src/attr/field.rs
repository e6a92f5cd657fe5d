//! The keys on a field.

use proc_macro2::Ident;
use syn::{Attribute, Expr};

use super::checksum::Checksum;
use super::encoding::Encoding;
use super::extra::Extra;
use super::item::{Item, Keyed, wire_attributes};
use super::keys::{Place, reject};
use super::magic::Magic;
use super::targets::{Group, parse_at};
use super::values::{Range, positive};
use super::visit::Visiting;
use crate::errors::Errors;
use crate::tokens::queries;

#[derive(Default)]
pub(crate) struct FieldAttrs {
    pub(crate) encoding: Encoding,
    pub(crate) range: Range,
    pub(crate) cases: Vec<Keyed<(Range, Encoding)>>,
    pub(crate) magic: Vec<Magic>,
    pub(crate) default: Option<Keyed<Expr>>,
    pub(crate) skip: Option<Keyed<()>>,
    pub(crate) when: Option<Keyed<Expr>>,
    pub(crate) count: Option<Keyed<Expr>>,
    pub(crate) size: Option<Keyed<Expr>>,
    pub(crate) at: Option<Keyed<Expr>>,
    /// That of `at`.
    pub(crate) group: Group,
    pub(crate) big_if: Option<Keyed<Expr>>,
    pub(crate) align: Option<Keyed<Expr>>,
    pub(crate) computed: Option<Keyed<Expr>>,
    pub(crate) checksum: Option<Keyed<Checksum>>,
    pub(crate) advisory: Option<Keyed<()>>,
    pub(crate) rule: Option<Keyed<Expr>>,
    pub(crate) trailing: Option<Keyed<()>>,
    pub(crate) lossless: Option<Keyed<()>>,
    pub(crate) visits: Vec<Keyed<Visiting>>,
    /// The model moves them out, to be fields of their own.
    pub(crate) extras: Vec<Extra>,
    /// Every other key, as written.
    pub(crate) keys: Vec<Ident>,
    /// Whether all of it parsed.
    pub(crate) is_sound: bool,
}

impl FieldAttrs {
    pub(crate) fn parse(attrs: &[Attribute], errors: &mut Errors) -> Self {
        let mut parsed = Self::default();
        parsed.is_sound = errors.none_in(|errors| {
            for item in wire_attributes(attrs, errors).iter().flatten() {
                parsed.accept(item, errors);
            }
            parsed.finish(errors);
        });
        parsed
    }

    /// Called after the last item.
    pub(super) fn finish(&mut self, errors: &mut Errors) {
        let inside = match &mut self.encoding.some {
            Some(some) if some.value.pointer.is_some() => &mut some.value,
            _ => &mut self.encoding,
        };
        if inside.pointer.is_some() && inside.align.is_none() {
            inside.align = self.align.take();
        }
        self.encoding.check(errors);
    }

    fn accept_extra(&mut self, item: &Item, errors: &mut Errors) {
        let Some(mut extra) = Extra::parse(item, errors) else { return };
        if !extra.is_after {
            // The keys lie on the wire in the order that they are written in.
            extra.attrs.magic.splice(..0, self.magic.drain(..));
        }
        self.extras.push(extra);
    }

    pub(super) fn accept(&mut self, item: &Item, errors: &mut Errors) {
        if Extra::is_meant(item) {
            return self.accept_extra(item, errors);
        }
        self.keys.push(item.key.clone());
        match item.name().as_str() {
            "default" => item.store(&mut self.default, item.value(errors), errors),
            "skip" => item.store(&mut self.skip, item.flag(errors), errors),
            "when" => item.store(&mut self.when, item.unquoted(errors), errors),
            "count" => item.store(&mut self.count, item.unquoted(errors), errors),
            "size" => item.store(&mut self.size, item.unquoted(errors), errors),
            "at" => item.store(&mut self.at, parse_at(item, &mut self.group, errors), errors),
            "advisory" => item.store(&mut self.advisory, item.flag(errors), errors),
            "big_if" => item.store(&mut self.big_if, item.unquoted(errors), errors),
            "align" => item.store(&mut self.align, positive(item, errors), errors),
            "computed" => item.store(&mut self.computed, item.unquoted(errors), errors),
            "checksum" => item.store(&mut self.checksum, Checksum::parse(item, errors), errors),
            "rule" => item.store(&mut self.rule, item.unquoted(errors), errors),
            "trailing" => item.store(&mut self.trailing, item.flag(errors), errors),
            "lossless" => item.store(&mut self.lossless, item.flag(errors), errors),
            "magic" => self.magic.extend(Magic::parse(item, errors)),
            "visit" => self.visits.extend(Visiting::parse(item, errors)),
            "case" => {
                let case = item.list(errors).map(|tokens| Encoding::parse_ranged(tokens, errors));
                self.cases.extend(case.map(|value| Keyed { key: item.key.clone(), value }));
            }
            _ if self.encoding.accept(item, errors) || self.range.accept(item, errors) => {}
            _ => reject(&item.key, Place::Field, errors),
        }
    }

    /// The field's own encoding, then those of its cases.
    pub(crate) fn encodings(&self) -> impl Iterator<Item = &Encoding> {
        std::iter::once(&self.encoding).chain(self.cases.iter().map(|case| &case.value.1))
    }

    /// The values that may use earlier fields, each with its key.
    pub(crate) fn expressions(&self) -> impl Iterator<Item = (&Ident, &Expr)> {
        let own = [&self.when, &self.count, &self.size, &self.at, &self.big_if, &self.default]
            .into_iter()
            .flatten();
        own.map(|expr| (&expr.key, &expr.value)).chain(self.encodings().flat_map(Encoding::expressions))
    }

    /// Those, and the ones that may use any field.
    pub(crate) fn all_expressions(&self) -> impl Iterator<Item = &Expr> {
        let over_any_field = self.source().into_iter().chain(&self.rule).map(|keyed| &keyed.value);
        self.expressions().map(|(_, expr)| expr).chain(over_any_field)
    }

    /// The expression that gives the field's value, which may use any field.
    pub(crate) fn source(&self) -> Option<&Keyed<Expr>> {
        self.computed.as_ref().or(self.checksum.as_ref().map(|checksum| &checksum.value.with))
    }

    /// Whether anything about it is checked after the last field.
    pub(crate) fn is_checked_later(&self) -> bool {
        self.source().is_some() || self.size.is_some() || self.at.is_some() || self.rule.is_some()
    }

    /// Whether the encoder knows its value only after the last field.
    pub(crate) fn is_filled_in(&self) -> bool {
        let asks_for_place = |computed: &Keyed<Expr>| {
            queries(&computed.value).iter().any(|query| query.name == "size" || query.name == "offset")
        };
        self.checksum.is_some() || self.computed.as_ref().is_some_and(asks_for_place)
    }

    /// The field's own encoding, or the one in its `some(..)`.
    pub(crate) fn inside(&self) -> &Encoding {
        self.encoding.inside()
    }

    /// The key `bits` of the field's own encoding.
    pub(crate) fn bits_key(&self) -> Option<&Ident> {
        self.inside().bits_key()
    }

    /// The key `rest`, if it takes the end of the whole input.
    pub(crate) fn unbounded_rest<'a>(&self, encoding: &'a Encoding) -> Option<&'a Ident> {
        encoding.unbounded_rest().filter(|_| self.size.is_none() && self.at.is_none())
    }

    pub(crate) fn ranges(&self) -> impl Iterator<Item = &Range> {
        let cases = self.cases.iter().map(|case| &case.value.0);
        std::iter::once(&self.range).chain(cases).chain(self.magic.iter().map(|magic| &magic.range))
    }
}
