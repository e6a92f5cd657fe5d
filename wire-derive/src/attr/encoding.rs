//! The keys that choose a value's encoding.

use proc_macro2::{Ident, TokenStream};
use syn::parse::Parser;
use syn::punctuated::Punctuated;
use syn::{Expr, ExprRange, RangeLimits, Token, Type};

use super::forms::{Int, TagForm};
use super::functions::{Codec, Condition, Functions, Via};
use super::item::{Item, Keyed, split};
use super::keys::{Place, reject};
use super::prefix::Prefix;
use super::targets::Pointer;
use super::text::Text;
use super::values::{OneOf, Range, byte_string, integer, number_up_to, positive, refuse_alternatives};
use crate::errors::Errors;
use crate::tokens::queries;

/// From the outside in: `optional`, `null` or `some`, `pointer`, `pad_to`, `sized`, `repeat`, `via`, `range`, and then
/// `bits`, a leaf or a sequence.
#[derive(Default)]
pub(crate) struct Encoding {
    pub(crate) optional: Option<Keyed<()>>,
    pub(crate) null: Option<Keyed<Expr>>,
    pub(crate) some: Option<Keyed<Box<Encoding>>>,
    pub(crate) pointer: Option<Keyed<Pointer>>,
    /// That of the pointer's target.
    pub(crate) align: Option<Keyed<Expr>>,
    pub(crate) pad_to: Option<Keyed<Expr>>,
    pub(crate) sized: Option<Keyed<Prefix>>,
    pub(crate) repeat: Option<Keyed<Expr>>,
    pub(crate) via: Option<Keyed<Via>>,
    pub(crate) range: Option<Keyed<ExprRange>>,
    /// It has no width if the type's own fields say all.
    pub(crate) bits: Option<Keyed<Option<u32>>>,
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
    Functions(Box<Codec>),
    /// It goes around a sequence of units or digits.
    Text(Text),
    /// `align(N, origin)`.
    Gap(Box<Expr>),
    OneOf(TagForm),
    /// `oneof(from = ..)`.
    From(Box<Keyed<Expr>>),
}

#[allow(clippy::large_enum_variant, reason = "an attribute holds one")]
pub(crate) enum Length {
    Prefix(Prefix),
    Rest,
    Terminator(Expr),
    Until(Condition),
}

pub(super) fn key_of<T>(slot: &Option<Keyed<T>>) -> Option<&Ident> {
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
            "as" if Text::is_meant(item) => {
                item.store(&mut self.leaf, Text::parse(item, errors).map(Leaf::Text), errors)
            }
            "as" => item.store(&mut self.leaf, Int::from_value(item, errors).map(Leaf::As), errors),
            "with" if item.is_list() => {
                item.store(
                    &mut self.leaf,
                    Codec::parse(item, errors).map(Box::new).map(Leaf::Functions),
                    errors,
                );
            }
            "with" => item.store(&mut self.leaf, item.unquoted(errors).map(Leaf::With), errors),
            "oneof" => item.store(&mut self.leaf, oneof(item, errors), errors),
            "bits" if item.is_bare() => item.store(&mut self.bits, Some(None), errors),
            "bits" => item.store(&mut self.bits, number_up_to(64, item, errors).map(Some), errors),
            "pointer" => item.store(&mut self.pointer, Pointer::parse(item, errors), errors),
            "align" => item.store(&mut self.align, positive(item, errors), errors),
            "until" => match Condition::of(item) {
                Some(condition) => item.store(&mut self.len, Some(Length::Until(condition)), errors),
                None => return false,
            },
            "via" => item.store(&mut self.via, Via::parse(item, errors), errors),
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
            if !encoding.accept(&item, errors) && !range.accept(&item, errors) {
                reject(&item.key, Place::RangedEncoding, errors);
            }
        }
        encoding.check(errors);
        (range, encoding)
    }

    /// This encoding and all those inside it.
    pub(crate) fn all(&self) -> impl Iterator<Item = &Self> {
        let inner = [&self.some, &self.each, &self.key, &self.value].into_iter().flatten();
        std::iter::once(self).chain(inner.flat_map(|inner| inner.value.all().collect::<Vec<_>>()))
    }

    /// The key `bits`, of the value or of its items.
    pub(crate) fn bits_key(&self) -> Option<&Ident> {
        key_of(&self.bits).or(self.each.as_ref().and_then(|each| key_of(&each.value.bits)))
    }

    /// The width of `bits`, or 0 if it has none.
    pub(crate) fn width(&self) -> u32 {
        self.bits.as_ref().and_then(|bits| bits.value).unwrap_or(0)
    }

    /// The first key that doesn't fit a string or a list as a whole.
    pub(crate) fn key_of_one_value(&self) -> Option<&Ident> {
        let leaf = self.leaf.as_ref().filter(|leaf| !matches!(leaf.value, Leaf::Text(_)));
        key_of(&self.bits).or(leaf.map(|leaf| &leaf.key)).or(key_of(&self.pass))
    }

    /// The value of `with(..)`.
    pub(crate) fn codec(&self) -> Option<&Codec> {
        if let Some(Keyed { value: Leaf::Functions(codec), .. }) = &self.leaf { Some(codec) } else { None }
    }

    /// The functions of `via(..)` and `with(..)`, each pair with its key.
    pub(crate) fn functions(&self) -> impl Iterator<Item = (&Ident, &Functions)> {
        let via = self.via.as_ref().and_then(|via| Some((&via.key, via.value.functions.as_ref()?)));
        via.into_iter().chain(key_of(&self.leaf).zip(self.codec().map(|codec| &codec.functions)))
    }

    /// The value of `until`, if that is a closure.
    pub(crate) fn condition(&self) -> Option<(&Ident, &Condition)> {
        if let Some(Keyed { key, value: Length::Until(it) }) = &self.len { Some((key, it)) } else { None }
    }

    /// The first key here whose value is a function.
    pub(super) fn function_key(&self) -> Option<&Ident> {
        self.functions().map(|(key, _)| key).chain(self.condition().map(|(key, _)| key)).next()
    }

    /// Whether the arguments of its items use `index!()`.
    pub(crate) fn is_indexed(&self) -> bool {
        let of_items = self.each.iter().flat_map(|each| each.value.inside().arguments());
        of_items.flat_map(|(_, expr)| queries(expr)).any(|query| query.name == "index")
    }

    /// The value of `oneof(from = ..)`.
    pub(crate) fn given_tag(&self) -> Option<&Keyed<Expr>> {
        if let Some(Keyed { value: Leaf::From(from), .. }) = &self.leaf { Some(from) } else { None }
    }

    /// The values of `pass` and `from`, each with its key.
    pub(crate) fn arguments(&self) -> impl Iterator<Item = (&Ident, &Expr)> {
        let passed = self.pass.iter().flat_map(|pass| pass.value.iter().map(|expr| (&pass.key, expr)));
        passed.chain(self.given_tag().map(|from| (&from.key, &from.value)))
    }

    /// The values here or further in that may use earlier fields, each with its key.
    pub(crate) fn expressions(&self) -> impl Iterator<Item = (&Ident, &Expr)> {
        self.all().flat_map(|keys| {
            let functions = keys.functions().flat_map(|(_, functions)| functions.expressions());
            keys.arguments().chain(functions).chain(keys.condition().map(|(key, until)| (key, &until.expr)))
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
            key_of(&self.pointer),
            key_of(&self.pad_to),
            key_of(&self.sized),
            key_of(&self.repeat),
            key_of(&self.via),
            key_of(&self.range),
            key_of(&self.bits),
            key_of(&self.leaf),
            key_of(&self.pass),
        ];
        outer.into_iter().flatten().chain(self.sequence_keys())
    }

    /// The encoding of the value inside the `Option`, if it is written in `some(..)`.
    pub(crate) fn inside_some(&self) -> Option<&Self> {
        self.some.as_ref().map(|some| &*some.value).filter(|inside| inside.keys().next().is_some())
    }

    /// That of `some(..)`, or else this one.
    pub(crate) fn inside(&self) -> &Self {
        self.inside_some().unwrap_or(self)
    }

    /// Whether `with` names an encoding or functions of the user's own, here or further in.
    pub(crate) fn has_with(&self) -> bool {
        self.all().any(|encoding| {
            matches!(encoding.leaf, Some(Keyed { value: Leaf::With(_) | Leaf::Functions(_), .. }))
        })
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
            None if self.sized.is_some() || self.pad_to.is_some() || self.pointer.is_some() => None,
            None => key_of(&self.len).filter(|&key| key == "rest"),
        }
    }
}

fn oneof(item: &Item, errors: &mut Errors) -> Option<Leaf> {
    Some(match OneOf::parse(item, errors)? {
        OneOf::Tag(TagForm::InTurn) => {
            errors.on(&item.key, "`oneof(in_turn)` goes on the enum, not on a field; move it there");
            return None;
        }
        OneOf::Tag(form) => Leaf::OneOf(form),
        OneOf::From(from) => Leaf::From(Box::new(from)),
    })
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
