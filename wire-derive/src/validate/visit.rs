//! Checks on `visit(..)` on fields.

use proc_macro2::{Ident, Span};

use super::derived;
use crate::errors::Errors;
use crate::model::{Field, Role, Type};
use crate::tokens::find_variable;

pub(super) fn check(ty: &Type<'_>, errors: &mut Errors) {
    for fields in ty.payloads() {
        let temps = fields.iter().filter(|field| matches!(field.role, Role::Temp));
        let context = ty.attrs.context().iter().map(|parameter| &parameter.name);
        let unknown: Vec<_> = context.chain(temps.filter_map(|temp| temp.input.ident.as_ref())).collect();
        for field in fields.iter().filter(|field| field.attrs.skip.is_none()) {
            check_field(ty, field, &unknown, errors);
        }
    }
}

/// `unknown` has the names that only the codecs have a value for.
fn check_field(ty: &Type<'_>, field: &Field<'_>, unknown: &[&Ident], errors: &mut Errors) {
    let receiver = Ident::new("self", Span::call_site());
    let fitted_default =
        field.attrs.default.iter().filter(|_| ty.attrs.visit.is_some() && field.attrs.range.key().is_some());
    for default in fitted_default {
        for name in unknown.iter().filter_map(|name| find_variable(&default.value, name)) {
            errors.on(
                &name,
                format!(
                    "`visit` needs this `default` without a context, so it can name only fields, not `{name}`"
                ),
            );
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
        let unknown = unknown.iter().copied().chain([&receiver]);
        for name in unknown.filter_map(|name| find_variable(when, name)) {
            errors.on(&name, format!("a `when` in `visit` can name only fields, not `{name}`"));
        }
    }
}
