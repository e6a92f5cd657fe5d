//! The values of `len` and `sized`: a form, and what adjusts it.

use syn::{Expr, Type};

use super::forms::Int;
use super::item::{Item, Keyed, split};
use crate::errors::Errors;

/// `key = INT`, or `key(INT, plus = N, max = N)` with `with = TYPE` allowed in place of the `INT`.
pub(crate) struct Prefix {
    pub(crate) form: PrefixForm,
    pub(crate) plus: Option<Keyed<Expr>>,
    pub(crate) max: Option<Keyed<Expr>>,
}

pub(crate) enum PrefixForm {
    Int(Int),
    With(Box<Type>),
}

impl Prefix {
    pub(crate) fn parse(item: &Item, errors: &mut Errors) -> Option<Self> {
        if !item.is_list() {
            return Int::from_value(item, errors).map(|int| Self {
                form: PrefixForm::Int(int),
                plus: None,
                max: None,
            });
        }
        let (list, mut form, mut plus, mut max) = (item.list(errors)?, None, None, None);
        let is_sound = errors.none_in(|errors| {
            for part in split(list, errors) {
                match part.name().as_str() {
                    "plus" => part.store(&mut plus, part.unquoted(errors), errors),
                    "max" if item.key == "sized" => part.store(&mut max, part.unquoted(errors), errors),
                    "max" => errors.on(&part.key, "the `max` of a length goes beside `len`, not inside it"),
                    "with" => part.store(&mut form, part.unquoted(errors).map(PrefixForm::With), errors),
                    _ if part.is_bare() => {
                        part.store(
                            &mut form,
                            Int::parse(&part.key, &[], errors).map(PrefixForm::Int),
                            errors,
                        );
                    }
                    _ => item.misused(&part.key, errors),
                }
            }
        });
        if is_sound && form.is_none() {
            item.misused(&item.key, errors);
        }
        Some(Self { form: form?.value, plus, max })
    }
}
