//! Writes strings in UTF-16, and numbers in digits.

use alloc::string::String;

use super::{Output, Result};
use crate::inspect::value::{Value, ValueError, scalars};
use crate::schema::text::MAX_WIDTH;
use crate::schema::{Digits, Number, NumberForm, Schema, TextForm};

impl Output {
    pub(super) fn spelled(&mut self, form: TextForm, text: &'static Schema, value: Option<&Value>) -> Result {
        match (form, value) {
            (TextForm::Utf16, None) => self.value(text, None),
            (TextForm::Utf16, Some(Value::Text(string))) => self.utf16(text, string),
            (TextForm::Utf16, Some(other)) => Err(ValueError::expected("a string", other)),
            (TextForm::Digits(digits), _) => self.digits(digits, text, value.map_or(Ok(0), Value::to_int)?),
        }
    }

    fn utf16(&mut self, units: &'static Schema, string: &str) -> Result {
        // The `len()` of the Rust string counts UTF-8 bytes, whatever is on the wire.
        self.found.len.get_or_insert(string.len());
        self.write(units, &Value::List(string.encode_utf16().map(|unit| Value::Int(unit.into())).collect()))
    }

    fn digits(&mut self, digits: Digits, text: &'static Schema, number: i128) -> Result {
        // The number has no byte order, so its error shouldn't name one.
        scalars::check_fits(Number { form: NumberForm::LittleEndian, ..digits.range }, number)?;
        let mut buffer = [0; MAX_WIDTH];
        let spelling = digits.spell(number, &mut buffer);
        self.write(text, &Value::Text(String::from(spelling).into())).map_err(|error| {
            let message = format_args!("{}; the number {number} is spelled \"{spelling}\"", error.message());
            ValueError::new(error.kind(), message)
        })
    }
}
