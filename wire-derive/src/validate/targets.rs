//! Checks on `at`, `pointer` and `origin`.

use crate::attr::{conflict, integer};
use crate::errors::Errors;
use crate::model::{Field, Type};

pub(super) fn check_type(ty: &Type<'_>, errors: &mut Errors) {
    if let (Some(origin), Some(sized)) = (&ty.attrs.origin, &ty.attrs.sized) {
        conflict(&sized.key, &origin.key, "move `sized` to the field that holds the type", errors);
    }
}

pub(super) fn check_field(field: &Field<'_>, fields: &[Field<'_>], errors: &mut Errors) {
    let attrs = &field.attrs;
    let mut pointers = attrs.encodings().filter_map(|keys| keys.inside().pointer.as_ref());
    if let Some((size, pointer)) = attrs.size.as_ref().zip(pointers.next()) {
        conflict(&size.key, &pointer.key, "give the offset a field, and use `at`", errors);
    }
    let Some(at) = &attrs.at else { return };
    if let Some(trailing) = &attrs.trailing {
        conflict(
            &trailing.key,
            &at.key,
            "a target isn't at the end of the fields, so use `when` or `null`",
            errors,
        );
    }
    let placing = [attrs.align.as_ref().map(|it| &it.key), attrs.group.0.as_ref().map(|it| &it.key)];
    for key in placing.into_iter().flatten().filter(|_| !field.is_placed(fields)) {
        let fix =
            format!("for the encoder to choose it, add `computed = offset!({})` to its field", field.name);
        errors.on(key, format!("`{key}` has no effect, since this offset is kept by hand; {fix}"));
    }
    for null in attrs.encodings().filter_map(|keys| keys.null.as_ref()) {
        if integer(&null.value).is_some_and(i128::is_negative) {
            errors.on(&null.value, "beside `at`, `null` is an offset, and cannot be negative");
        }
    }
}
