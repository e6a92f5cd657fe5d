//! `checksum(with = .., over = ..)`, or `checksum(with = .., origin)`.

use proc_macro2::Ident;
use syn::{Expr, ExprRange, RangeLimits};

use super::item::{Item, Keyed, split};
use crate::errors::Errors;

pub(crate) struct Checksum {
    /// The function.
    pub(crate) with: Keyed<Expr>,
    pub(crate) over: Over,
}

/// What a checksum covers.
pub(crate) enum Over {
    /// All that comes before it.
    Earlier,
    /// The first field and the last. One that is left out is the start or the end of the type.
    Fields(Option<Ident>, Option<Ident>),
    /// All the bytes from where offsets count.
    Origin,
}

impl Checksum {
    pub(crate) fn parse(item: &Item, errors: &mut Errors) -> Option<Self> {
        let (list, mut with, mut over) = (item.list(errors)?, None, None);
        let is_sound = errors.none_in(|errors| {
            for part in split(list, errors) {
                match part.name().as_str() {
                    "with" => part.store(&mut with, part.unquoted(errors), errors),
                    "over" => part.store(&mut over, Over::parse(&part, errors), errors),
                    "origin" => part.store(&mut over, part.flag(errors).map(|()| Over::Origin), errors),
                    _ if part.is_bare() && super::forms::INTS.contains(&part.name().as_str()) => {
                        let form = &part.key;
                        errors.on(form, format!("the field's own type is the checksum's form; for another, add `as = {form}` beside `checksum`"));
                    }
                    _ => item.misused(&part.key, errors),
                }
            }
        });
        if is_sound && with.is_none() {
            item.misused(&item.key, errors);
        }
        Some(Self { with: with?, over: over.map_or(Over::Earlier, |over| over.value) })
    }
}

impl Over {
    fn parse(item: &Item, errors: &mut Errors) -> Option<Self> {
        let name = |expr: &Expr| syn::parse2::<Ident>(quote::quote!(#expr)).ok();
        let end = |end: &Option<Box<Expr>>| end.as_deref().map_or(Some(None), |end| name(end).map(Some));
        let expr: Expr = item.unquoted(errors)?;
        let ends = match &expr {
            Expr::Range(ExprRange { limits: RangeLimits::HalfOpen(_), end: Some(_), .. }) => None,
            Expr::Range(range) => end(&range.start).zip(end(&range.end)),
            single => name(single).map(|name| (Some(name.clone()), Some(name))),
        };
        if ends.is_none() {
            item.misused(expr, errors);
        }
        ends.map(|(first, last)| Self::Fields(first, last))
    }
}
