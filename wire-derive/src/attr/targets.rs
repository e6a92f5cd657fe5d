//! The values of `pointer` and `origin`.

use syn::Expr;

use super::forms::Int;
use super::item::Item;
use crate::errors::Errors;

/// `pointer = INT`, or `pointer(INT, relative)`.
#[derive(Clone, Copy)]
pub(crate) struct Pointer {
    pub(crate) form: Int,
    pub(crate) is_relative: bool,
}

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
        let mut relative = None;
        for part in parts {
            match part.name().as_str() {
                "relative" => part.store(&mut relative, part.flag(errors), errors),
                _ => item.misused(&part.key, errors),
            }
        }
        Some(Self { form, is_relative: relative.is_some() })
    }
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
