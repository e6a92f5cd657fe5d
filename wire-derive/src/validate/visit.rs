//! Checks on `visit(..)` on fields.

use proc_macro2::{Ident, Span};

use super::derived;
use crate::errors::Errors;
use crate::model::Type;
use crate::tokens::find_variable;

pub(super) fn check(ty: &Type<'_>, errors: &mut Errors) {
    let receiver = Ident::new("self", Span::call_site());
    for field in ty.encoded_fields() {
        let fitted_default = field
            .attrs
            .default
            .iter()
            .filter(|_| ty.attrs.visit.is_some() && field.attrs.range.key().is_some());
        for default in fitted_default {
            for name in ty.attrs.context().iter().filter_map(|(name, _)| find_variable(&default.value, name))
            {
                errors.on(&name, format!("`visit` needs this `default` without a context, so it can name only fields, not `{name}`"));
            }
        }
        let mut is_settled = false;
        for visit in &field.attrs.visits {
            if ty.attrs.visit.is_none() && ty.attrs.is_sound {
                errors.on(
                    &visit.key,
                    format!("`visit` has no effect here until `{}` has `#[wire(visit)]` too", ty.name),
                );
            } else if is_settled {
                errors.on(
                    &visit.key,
                    "this `visit` never applies, since an earlier one has no `when`; move it first",
                );
            }
            is_settled |= visit.value.when.is_none();
            let Some(when) = &visit.value.when else { continue };
            derived::refuse_queries(when, errors);
            let unknown = ty.attrs.context().iter().map(|(name, _)| name).chain([&receiver]);
            for name in unknown.filter_map(|name| find_variable(when, name)) {
                errors.on(&name, format!("a `when` in `visit` can name only fields, not `{name}`"));
            }
        }
    }
}
