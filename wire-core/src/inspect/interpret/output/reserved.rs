//! Guesses whether reserved bytes with a `when` are there, since a value has no key that would tell.
//!
//! Each wrong guess costs a pass. So the guess is what held earlier in the value, where the fields that the condition
//! names had the same values, or else what held at the last correction.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use core::ptr;

use crate::inspect::Value;
use crate::schema::Field;

/// What the condition came to, by the field's address, the clue and the index of the guess. Each correction is also
/// there with no clue.
#[derive(Default)]
pub(super) struct Precedents(BTreeMap<(usize, Option<String>, usize), bool>);

impl Precedents {
    /// Whether to write the field for the guess at `index`.
    pub(super) fn decide(&mut self, field: &Field, clue: String, index: usize, is_corrected: bool) -> bool {
        let address = ptr::from_ref(field).addr();
        let clue = Some(clue);
        let latest = |clue: &Option<String>| {
            let mut earlier = self.0.range((address, clue.clone(), 0)..(address, clue.clone(), index));
            earlier.next_back().map(|(_, &is_there)| is_there)
        };
        let precedent = latest(&clue);
        let is_there = precedent.or_else(|| latest(&None)).unwrap_or(false) != is_corrected;
        if is_corrected || precedent.is_none() {
            self.0.insert((address, clue, index), is_there);
        }
        if is_corrected {
            self.0.insert((address, None, index), is_there);
        }
        is_there
    }
}

/// The numbers, bools and variants in the fields that a condition names, as one text.
pub(super) fn clue<'a>(
    condition: &str,
    fields: impl Iterator<Item = (&'a Field, Option<&'a Value>)>,
) -> String {
    let words = condition.split(|char: char| !char.is_alphanumeric() && char != '_');
    let brief = |value: Option<&Value>| match (value, value.and_then(Value::as_entry)) {
        (_, Some((variant, _))) => format!("{variant:.64},"),
        (Some(Value::Text(text)), _) => format!("{text:.64},"),
        (Some(small @ (Value::Null | Value::Bool(_) | Value::Int(_))), _) => format!("{small},"),
        _ => ",".into(),
    };
    let named = fields.filter(|(field, _)| words.clone().any(|word| word == field.name));
    named.map(|(_, value)| brief(value)).collect()
}
