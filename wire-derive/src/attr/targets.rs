//! The values of `pointer`, `at` and `origin`.

use syn::Expr;

use super::forms::Int;
use super::item::{Item, Keyed};
use super::values::number_up_to;
use crate::errors::Errors;

/// `pointer = INT`, or `pointer(INT, relative, group = N)`.
pub(crate) struct Pointer {
    pub(crate) form: Int,
    pub(crate) is_relative: bool,
    pub(crate) group: Group,
}

/// `group = N`, if a target has it.
#[derive(Default)]
pub(crate) struct Group(pub(crate) Option<Keyed<u8>>);

/// Where a type with `origin` ends.
pub(crate) enum Origin {
    /// After its furthest target.
    Plain,
    /// `rest`: at the end of the input.
    Rest,
    /// `last = ..`: there too, and this function finds its fields.
    Last(Box<Expr>),
}

impl Pointer {
    pub(super) fn parse(item: &Item, errors: &mut Errors) -> Option<Self> {
        let (word, parts) = match item.is_list() {
            true => item.value_and_parts(|input| input.parse(), errors)?,
            false => (item.unquoted(errors)?, Vec::new()),
        };
        if !Int::is_like_a_form(&word) {
            let fix = format!("to take the offset from a field or a constant, write `at = {word}`");
            errors.on(&word, format!("`pointer` takes the form of an offset, such as `u32`; {fix}"));
            return None;
        }
        let form = Int::parse(&word, &[], errors)?;
        if form.is_varint() {
            errors.on(&word, "the encoder fills an offset in later, so it needs a form of fixed width");
        }
        let (mut relative, mut group) = (None, Group::default());
        for part in parts {
            match part.name().as_str() {
                "relative" => part.store(&mut relative, part.flag(errors), errors),
                "group" => group.accept(&part, errors),
                _ => item.misused(&part.key, errors),
            }
        }
        Some(Self { form, is_relative: relative.is_some(), group })
    }
}

impl Group {
    fn accept(&mut self, item: &Item, errors: &mut Errors) {
        let number = number_up_to(u8::MAX.into(), item, errors);
        item.store(&mut self.0, number.and_then(|number| number.try_into().ok()), errors);
    }

    /// 0 stands for none.
    pub(crate) fn number(&self) -> u8 {
        self.0.as_ref().map_or(0, |group| group.value)
    }
}

/// The offset of `at = EXPR`, or of `at(EXPR, group = N)`.
pub(super) fn parse_at(item: &Item, group: &mut Group, errors: &mut Errors) -> Option<Expr> {
    if !item.is_list() {
        return item.unquoted(errors);
    }
    let (offset, parts) = item.value_and_parts(|input| input.parse(), errors)?;
    for part in parts {
        match part.name().as_str() {
            "group" => group.accept(&part, errors),
            _ => item.misused(&part.key, errors),
        }
    }
    Some(offset)
}

impl Origin {
    pub(super) fn parse(item: &Item, errors: &mut Errors) -> Option<Self> {
        if item.is_bare() {
            return Some(Self::Plain);
        }
        let mut origin = None;
        for part in item.parts(errors)? {
            match part.name().as_str() {
                "rest" => part.store(&mut origin, part.flag(errors).map(|()| Self::Rest), errors),
                "last" => part.store(&mut origin, part.unquoted(errors).map(Self::Last), errors),
                _ => item.misused(&part.key, errors),
            }
        }
        origin.map(|origin| origin.value)
    }
}
