//! `visit(..)` on a field.

use syn::{Expr, Type};

use super::item::{Item, Keyed, split};
use crate::errors::Errors;

pub(crate) struct Visiting {
    /// `None` for `skip`.
    pub(crate) via: Option<Type>,
    pub(crate) when: Option<Expr>,
}

impl Visiting {
    pub(crate) fn parse(item: &Item, errors: &mut Errors) -> Option<Keyed<Self>> {
        let (list, mut via, mut when) = (item.list(errors)?, None, None);
        let is_sound = errors.none_in(|errors| {
            for part in split(list, errors) {
                match part.name().as_str() {
                    "skip" => part.store(&mut via, part.flag(errors).map(|()| None), errors),
                    "via" => part.store(&mut via, part.unquoted(errors).map(Some), errors),
                    "when" => part.store(&mut when, part.unquoted(errors), errors),
                    _ => item.misused(&part.key, errors),
                }
            }
        });
        if is_sound && via.is_none() {
            item.misused(&item.key, errors);
        }
        Some(Keyed {
            key: item.key.clone(),
            value: Self { via: via?.value, when: when.map(|when| when.value) },
        })
    }
}
