//! The keys that choose a value's encoding.

use proc_macro2::{Ident, TokenStream};
use syn::parse::Parser;
use syn::punctuated::Punctuated;
use syn::{Expr, ExprRange, RangeLimits, Token, Type};

use super::forms::{Int, TagForm};
use super::item::{Item, Keyed, conflict, split};
use super::keys::{Place, reject};
use super::prefix::Prefix;
use super::values::{OneOf, Range, byte_string, integer, positive, refuse_alternatives};
use crate::errors::Errors;

/// From the outside in: `optional`, `null` or `some`, `pad_to`, `sized`, `repeat`, `via`, `range`, and then a leaf or a
/// sequence.
#[derive(Default)]
pub(crate) struct Encoding {
    pub(crate) optional: Option<Keyed<()>>,
    pub(crate) null: Option<Keyed<Expr>>,
    pub(crate) some: Option<Keyed<Box<Encoding>>>,
    pub(crate) pad_to: Option<Keyed<Expr>>,
    pub(crate) sized: Option<Keyed<Prefix>>,
    pub(crate) repeat: Option<Keyed<Expr>>,
    pub(crate) via: Option<Keyed<Type>>,
    pub(crate) range: Option<Keyed<ExprRange>>,
    pub(crate) leaf: Option<Keyed<Leaf>>,
    pub(crate) pass: Option<Keyed<Vec<Expr>>>,
    pub(crate) len: Option<Keyed<Length>>,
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
    Bits(u32),
    OneOf(TagForm),
    /// `oneof(from = ..)`.
    From(Box<Keyed<Expr>>),
}

#[allow(clippy::large_enum_variant, reason = "an attribute holds one")]
pub(crate) enum Length {
    Prefix(Prefix),
    Rest,
    Terminator(Expr),
}

fn key_of<T>(slot: &Option<Keyed<T>>) -> Option<&Ident> {
    slot.as_ref().map(|keyed| &keyed.key)
}

impl Encoding {
    /// Takes the item if it is an encoding's key.
    pub(crate) fn accept(&mut self, item: &Item, errors: &mut Errors) -> bool {
        let nested =
            |errors: &mut Errors| item.list(errors).map(|tokens| Box::new(Self::parse(tokens, errors)));
        if matches!(item.name().as_str(), "range" | "null" | "terminator") {
            refuse_alternatives(item, errors);
        }
        match item.name().as_str() {
            "varuint" => item.store(&mut self.leaf, item.flag(errors).map(|()| Leaf::VarUint), errors),
            "varint" => item.store(&mut self.leaf, item.flag(errors).map(|()| Leaf::VarInt), errors),
            "le" => item.store(&mut self.leaf, item.flag(errors).map(|()| Leaf::Le), errors),
            "be" => item.store(&mut self.leaf, item.flag(errors).map(|()| Leaf::Be), errors),
            "as" => item.store(&mut self.leaf, Int::from_value(item, errors).map(Leaf::As), errors),
            "with" => item.store(&mut self.leaf, item.unquoted(errors).map(Leaf::With), errors),
            "oneof" => item.store(&mut self.leaf, oneof(item, errors), errors),
            "bits" => item.store(&mut self.leaf, bits(item, errors).map(Leaf::Bits), errors),
            "via" => item.store(&mut self.via, item.unquoted(errors), errors),
            "pass" => item.store(&mut self.pass, passed(item, errors), errors),
            "range" => item.store(&mut self.range, bounds(item, errors), errors),
            "null" => item.store(&mut self.null, item.unquoted(errors), errors),
            "pad_to" => item.store(&mut self.pad_to, positive(item, errors), errors),
            "terminator" => {
                item.store(&mut self.len, terminator(item, errors).map(Length::Terminator), errors)
            }
            "optional" => item.store(&mut self.optional, item.flag(errors), errors),
            "sized" => item.store(&mut self.sized, Prefix::parse(item, errors), errors),
            "repeat" => item.store(&mut self.repeat, item.unquoted(errors), errors),
            "len" => item.store(&mut self.len, Prefix::parse(item, errors).map(Length::Prefix), errors),
            "rest" => item.store(&mut self.len, item.flag(errors).map(|()| Length::Rest), errors),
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
        self.check_context(errors);
        self.check_null_and_bits(errors);
        if let (Some(leaf), Some(sequence)) =
            (key_of(&self.leaf).or(key_of(&self.pass)), self.sequence_keys().next())
        {
            let fix = format!("to apply `{leaf}` to the items, move it into `each(..)`");
            conflict(leaf, sequence, &fix, errors);
        }
        if let (Some(each), Some(half)) = (key_of(&self.each), key_of(&self.key).or(key_of(&self.value))) {
            conflict(half, each, "`key` and `value` already describe the items", errors);
        }
        if let Some(some) = self.some.as_ref().filter(|some| some.value.keys().next().is_some()) {
            for key in self.keys().filter(|&key| key != "optional" && key != "null" && key != "some") {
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

    fn check_context(&self, errors: &mut Errors) {
        let leaf = self
            .leaf
            .as_ref()
            .filter(|leaf| !matches!(leaf.value, Leaf::OneOf(_) | Leaf::From(_) | Leaf::With(_)));
        if let (Some(pass), Some(leaf)) = (key_of(&self.pass), leaf) {
            conflict(
                pass,
                &leaf.key,
                "a context goes to the type's own encoding or to one of yours, so remove one",
                errors,
            );
        }
    }

    fn check_null_and_bits(&self, errors: &mut Errors) {
        let inside = self.inside_some().unwrap_or(self);
        if let Some(null) = key_of(&self.null) {
            let is_hidden =
                [key_of(&self.optional), key_of(&inside.pad_to), inside.bits().map(|(key, _)| key)];
            for other in is_hidden.into_iter().flatten() {
                conflict(
                    null,
                    other,
                    "`null` must be the first whole number of the field, so remove one",
                    errors,
                );
            }
        }
        if let Some((bits, _)) = inside.bits() {
            let whole_bytes = [
                key_of(&self.optional),
                key_of(&inside.pad_to),
                key_of(&inside.sized),
                key_of(&inside.repeat),
            ];
            for other in whole_bytes.into_iter().flatten() {
                conflict(
                    other,
                    bits,
                    "it works in whole bytes; for a presence bit, use `when` and `some`",
                    errors,
                );
            }
        }
        for item in [&self.each, &self.key, &self.value].into_iter().flatten() {
            if let Some((bits, _)) = item.value.inside_some().unwrap_or(&item.value).bits() {
                errors.on(bits, "`bits` goes on a field, not on items; make the item a struct whose bit fields fill whole bytes");
            }
        }
    }

    /// This encoding and all those inside it.
    pub(crate) fn all(&self) -> impl Iterator<Item = &Self> {
        let inner = [&self.some, &self.each, &self.key, &self.value].into_iter().flatten();
        std::iter::once(self).chain(inner.flat_map(|inner| inner.value.all().collect::<Vec<_>>()))
    }

    /// The key `bits` and its value.
    pub(crate) fn bits(&self) -> Option<(&Ident, u32)> {
        if let Some(Keyed { key, value: Leaf::Bits(width) }) = &self.leaf {
            Some((key, *width))
        } else {
            None
        }
    }

    /// The value of `oneof(from = ..)`.
    pub(crate) fn given_tag(&self) -> Option<&Keyed<Expr>> {
        if let Some(Keyed { value: Leaf::From(from), .. }) = &self.leaf { Some(from) } else { None }
    }

    /// The values here or further in that may use earlier fields, each with its key.
    pub(crate) fn expressions(&self) -> impl Iterator<Item = (&Ident, &Expr)> {
        self.all().flat_map(|encoding| {
            let passed =
                encoding.pass.iter().flat_map(|pass| pass.value.iter().map(|expr| (&pass.key, expr)));
            passed.chain(encoding.given_tag().map(|from| (&from.key, &from.value)))
        })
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
            key_of(&self.null),
            key_of(&self.some),
            key_of(&self.pad_to),
            key_of(&self.sized),
            key_of(&self.repeat),
            key_of(&self.via),
            key_of(&self.range),
            key_of(&self.leaf),
            key_of(&self.pass),
        ];
        outer.into_iter().flatten().chain(self.sequence_keys())
    }

    /// The encoding of the value inside the `Option`, if it is written in `some(..)`.
    pub(crate) fn inside_some(&self) -> Option<&Self> {
        self.some.as_ref().map(|some| &*some.value).filter(|inside| inside.keys().next().is_some())
    }

    /// Whether `with` names an encoding of the user's own, here or further in.
    pub(crate) fn has_with(&self) -> bool {
        self.all().any(|encoding| matches!(encoding.leaf, Some(Keyed { value: Leaf::With(_), .. })))
    }

    /// Whether code of the user's own decides how a value is written, here or further in.
    pub(crate) fn is_converted(&self) -> bool {
        self.has_with() || self.all().any(|encoding| encoding.via.is_some())
    }

    /// Whether it is the encoding of an `Option`.
    pub(crate) fn is_option(&self) -> bool {
        self.optional.is_some() || self.null.is_some() || self.some.is_some()
    }

    /// Whether it is an `Option` whose `None` has no bytes.
    pub(crate) fn is_bare_option(&self) -> bool {
        self.some.is_some() && self.optional.is_none() && self.null.is_none()
    }

    /// The key `rest`, if it takes the end of the whole input.
    pub(crate) fn unbounded_rest(&self) -> Option<&Ident> {
        match self.inside_some() {
            Some(inside) => inside.unbounded_rest(),
            None => key_of(&self.len)
                .filter(|&key| key == "rest" && self.sized.is_none() && self.pad_to.is_none()),
        }
    }
}

fn oneof(item: &Item, errors: &mut Errors) -> Option<Leaf> {
    Some(match OneOf::parse(item, errors)? {
        OneOf::Tag(form) => Leaf::OneOf(form),
        OneOf::From(from) => Leaf::From(Box::new(from)),
    })
}

fn bits(item: &Item, errors: &mut Errors) -> Option<u32> {
    let value = item.unquoted(errors)?;
    let width =
        integer(&value).and_then(|width| u32::try_from(width).ok()).filter(|width| (1..=64).contains(width));
    if width.is_none() {
        item.misused(value, errors);
    }
    width
}

fn passed(item: &Item, errors: &mut Errors) -> Option<Vec<Expr>> {
    let list = item.list(errors)?;
    let values = Punctuated::<Expr, Token![,]>::parse_terminated.parse2(list.clone());
    Some(values.map_err(|_| item.misused(list, errors)).ok()?.into_iter().collect())
}

fn bounds(item: &Item, errors: &mut Errors) -> Option<ExprRange> {
    let range: ExprRange = item.unquoted(errors)?;
    let (low, high) = (range.start.as_deref(), range.end.as_deref());
    let is_inclusive = matches!(range.limits, RangeLimits::Closed(_));
    let ends = low.and_then(integer).zip(high.and_then(integer));
    if ends.is_some_and(|(low, high)| high < low || high == low && !is_inclusive) {
        errors.on(&range, "no value is in this range");
    } else if low.is_none() && high.is_none() {
        errors.on(&range, "every value is in this range; give it an end, or remove it");
    }
    Some(range)
}

fn terminator(item: &Item, errors: &mut Errors) -> Option<Expr> {
    let value = item.value(errors)?;
    let is_valid = match byte_string(&value) {
        Some(bytes) => (1..=15).contains(&bytes.len()),
        None => integer(&value).is_some() || !matches!(value, Expr::Lit(_) | Expr::Closure(_)),
    };
    if !is_valid {
        item.misused(&value, errors);
    }
    Some(value)
}
