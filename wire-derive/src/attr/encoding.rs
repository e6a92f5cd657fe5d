//! The keys that choose a value's encoding.

use proc_macro2::{Ident, TokenStream};
use syn::{Expr, Type};

use super::forms::{Int, TagForm};
use super::item::{Item, Keyed, conflict, split};
use super::keys::{Place, reject};
use super::values::{Range, integer};
use crate::errors::Errors;

/// From the outside in: `optional` or `some`, `sized`, `repeat`, and then a leaf or a sequence.
#[derive(Default)]
pub(crate) struct Encoding {
    pub(crate) optional: Option<Keyed<()>>,
    pub(crate) some: Option<Keyed<Box<Encoding>>>,
    pub(crate) sized: Option<Keyed<Int>>,
    pub(crate) repeat: Option<Keyed<Expr>>,
    pub(crate) leaf: Option<Keyed<Leaf>>,
    /// `len`, or with no form `rest`.
    pub(crate) len: Option<Keyed<Option<Int>>>,
    pub(crate) max: Option<Keyed<Expr>>,
    pub(crate) each: Option<Keyed<Box<Encoding>>>,
    pub(crate) key: Option<Keyed<Box<Encoding>>>,
    pub(crate) value: Option<Keyed<Box<Encoding>>>,
}

pub(crate) enum Leaf {
    VarUint,
    VarInt,
    Le,
    Be,
    As(Int),
    With(Box<Type>),
    OneOf(TagForm),
}

fn key_of<T>(slot: &Option<Keyed<T>>) -> Option<&Ident> {
    slot.as_ref().map(|keyed| &keyed.key)
}

impl Encoding {
    /// Takes the item if it is an encoding's key.
    pub(crate) fn accept(&mut self, item: &Item, errors: &mut Errors) -> bool {
        let nested =
            |errors: &mut Errors| item.list(errors).map(|tokens| Box::new(Self::parse(tokens, errors)));
        match item.name().as_str() {
            "varuint" => item.store(&mut self.leaf, item.flag(errors).map(|()| Leaf::VarUint), errors),
            "varint" => item.store(&mut self.leaf, item.flag(errors).map(|()| Leaf::VarInt), errors),
            "le" => item.store(&mut self.leaf, item.flag(errors).map(|()| Leaf::Le), errors),
            "be" => item.store(&mut self.leaf, item.flag(errors).map(|()| Leaf::Be), errors),
            "as" => item.store(&mut self.leaf, Int::from_value(item, errors).map(Leaf::As), errors),
            "with" => item.store(&mut self.leaf, item.unquoted(errors).map(Leaf::With), errors),
            "oneof" => item.store(&mut self.leaf, TagForm::parse(item, errors).map(Leaf::OneOf), errors),
            "optional" => item.store(&mut self.optional, item.flag(errors), errors),
            "sized" => item.store(&mut self.sized, Int::from_value(item, errors), errors),
            "repeat" => item.store(&mut self.repeat, item.unquoted(errors), errors),
            "len" => item.store(&mut self.len, Int::from_value(item, errors).map(Some), errors),
            "rest" => item.store(&mut self.len, item.flag(errors).map(|()| None), errors),
            "max" => item.store(&mut self.max, item.unquoted(errors), errors),
            "some" if item.is_bare() => item.store(&mut self.some, Some(Box::default()), errors),
            "some" => item.store(&mut self.some, nested(errors), errors),
            "each" => item.store(&mut self.each, nested(errors), errors),
            "key" => item.store(&mut self.key, nested(errors), errors),
            "value" => item.store(&mut self.value, nested(errors), errors),
            _ => return false,
        }
        true
    }

    fn parse(tokens: TokenStream, errors: &mut Errors) -> Self {
        let mut encoding = Self::default();
        for item in split(tokens, errors) {
            if !encoding.accept(&item, errors) {
                reject(&item.key, Place::Encoding, errors);
            }
        }
        encoding.check(errors);
        encoding
    }

    /// Parses the inside of `case(..)`, or the end of `magic(..)`.
    pub(crate) fn parse_ranged(tokens: TokenStream, errors: &mut Errors) -> (Range, Self) {
        let (mut range, mut encoding) = <(Range, Self)>::default();
        for item in split(tokens, errors) {
            if !range.accept(&item, errors) && !encoding.accept(&item, errors) {
                reject(&item.key, Place::RangedEncoding, errors);
            }
        }
        encoding.check(errors);
        (range, encoding)
    }

    /// Reports keys that cannot go together.
    pub(crate) fn check(&self, errors: &mut Errors) {
        if let (Some(leaf), Some(sequence)) = (key_of(&self.leaf), self.sequence_keys().next()) {
            let fix = format!("to apply `{leaf}` to the items, move it into `each(..)`");
            conflict(leaf, sequence, &fix, errors);
        }
        if let (Some(each), Some(half)) = (key_of(&self.each), key_of(&self.key).or(key_of(&self.value))) {
            conflict(half, each, "`key` and `value` already describe the items", errors);
        }
        if let Some(some) = self.some.as_ref().filter(|some| some.value.keys().next().is_some()) {
            for key in self.keys().filter(|&key| key != "optional" && key != "some") {
                conflict(key, &some.key, "move it into `some(..)`", errors);
            }
        }
        let items = [&self.each, &self.key, &self.value].into_iter().flatten();
        for rest in items.filter_map(|item| item.value.unbounded_rest()) {
            errors.on(
                rest,
                "`rest` leaves nothing for the next item; add `sized = ..` beside it, or use `len`",
            );
        }
        if let (Some(repeat), Some(rest)) =
            (key_of(&self.repeat), key_of(&self.len).filter(|&key| key == "rest"))
        {
            conflict(rest, repeat, "the first copy would take all the bytes, so use `len`", errors);
        }
        if let Some(max) = self.max.as_ref().filter(|max| integer(&max.value).is_some_and(i128::is_negative))
        {
            errors.on(&max.value, "`max` cannot be negative; for no limit, remove it");
        }
        if let Some(repeat) =
            self.repeat.as_ref().filter(|repeat| integer(&repeat.value).is_some_and(|times| times < 1))
        {
            errors.on(&repeat.value, "`repeat` must be at least 1; to leave the field out, use `skip`");
        }
    }

    pub(crate) fn sequence_keys(&self) -> impl Iterator<Item = &Ident> {
        let keys = [
            key_of(&self.len),
            key_of(&self.max),
            key_of(&self.each),
            key_of(&self.key),
            key_of(&self.value),
        ];
        keys.into_iter().flatten()
    }

    /// The keys given, outermost first.
    pub(crate) fn keys(&self) -> impl Iterator<Item = &Ident> {
        let outer = [
            key_of(&self.optional),
            key_of(&self.some),
            key_of(&self.sized),
            key_of(&self.repeat),
            key_of(&self.leaf),
        ];
        outer.into_iter().flatten().chain(self.sequence_keys())
    }

    /// The encoding of the value inside the `Option`, if it is written in `some(..)`.
    pub(crate) fn inside_some(&self) -> Option<&Self> {
        self.some.as_ref().map(|some| &*some.value).filter(|inside| inside.keys().next().is_some())
    }

    /// Whether `with` names an encoding of the user's own, here or further in.
    pub(crate) fn has_with(&self) -> bool {
        let mut inner = [&self.some, &self.each, &self.key, &self.value].into_iter().flatten();
        matches!(self.leaf, Some(Keyed { value: Leaf::With(_), .. }))
            || inner.any(|inner| inner.value.has_with())
    }

    /// Whether it is an `Option` with no presence byte.
    pub(crate) fn is_bare_option(&self) -> bool {
        self.some.is_some() && self.optional.is_none()
    }

    /// The key `rest`, if it takes the end of the whole input.
    pub(crate) fn unbounded_rest(&self) -> Option<&Ident> {
        match self.inside_some() {
            Some(inside) => inside.unbounded_rest(),
            None => key_of(&self.len).filter(|&key| key == "rest" && self.sized.is_none()),
        }
    }
}
