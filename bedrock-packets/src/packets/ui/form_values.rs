//! Reads what a player answered, and checks it against the form.

use std::fmt::Display;

use serde_json::value::RawValue;
use wire_core::{Error, ErrorKind, Result};

use super::{CustomForm, FormControl, FormElement, ModalFormResponse};
use crate::types::quote::Quoted;

/// The most bytes of JSON that are read, which bounds the memory that parsing takes.
const MAX_LEN: usize = 64 << 10;

/// What a player gave for one element of a [`CustomForm`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum FormValue {
    /// What was typed into an input.
    Text(String),
    /// Whether a toggle is on.
    Toggle(bool),
    /// Where a slider stands. It is within the range, but need not be on a step.
    Number(f64),
    /// An index into the options of a dropdown or the steps of a step slider.
    Choice(usize),
}

/// Each reader gives `None` for a form that was closed, and refuses more than 64 KiB of JSON.
impl ModalFormResponse {
    /// The index of the button that was pressed in a [`menu`](super::ModalFormRequest::menu) of so many.
    ///
    /// # Errors
    ///
    /// If the response is anything but such an index.
    pub fn read_menu(&self, button_count: usize) -> Result<Option<usize>> {
        self.answer()?.map(|json| read_index(json, button_count).map_err(invalid)).transpose()
    }

    /// Whether the first button of a [`confirm`](super::ModalFormRequest::confirm) was pressed.
    ///
    /// # Errors
    ///
    /// If the response isn't a bool.
    pub fn read_confirm(&self) -> Result<Option<bool>> {
        self.answer()?.map(|json| read_bool(json).map_err(invalid)).transpose()
    }

    /// The values of a custom form, in the order of its elements. Labels, headers and dividers have none.
    ///
    /// # Errors
    ///
    /// If there are too many or too few, or one isn't of its element's type or within its range.
    pub fn read_custom(&self, form: &CustomForm) -> Result<Option<Vec<FormValue>>> {
        self.read_values(&form.elements)
    }

    pub(super) fn read_values(&self, all: &[FormElement]) -> Result<Option<Vec<FormValue>>> {
        let Some(json) = self.answer()? else {
            // The game submits a form that has nothing to fill in as `null`, and closes one with a reason.
            let is_null = self.json.as_ref().is_some_and(|json| json.trim_ascii() == "null");
            let has_no_values = all.iter().all(|element| element.control.is_none());
            return Ok((is_null && self.cancel_reason.is_none() && has_no_values).then(Vec::new));
        };
        let items: Vec<&RawValue> =
            serde_json::from_str(json).map_err(|_| invalid(is_not(json, "a list")))?;

        // Clients send a null for each element that takes no value, but game 1.21.70 left those out.
        let mut elements: Vec<_> = all.iter().enumerate().collect();
        if items.len() != elements.len() {
            elements.retain(|(_, element)| element.control.is_some());
        }
        if items.len() != elements.len() {
            let (count, all, controls) = (items.len(), all.len(), elements.len());
            return Err(invalid(format_args!(
                "the list's length is {count}, but the form's is {all}, or {controls} without what takes no value"
            )));
        }

        let values = elements.into_iter().zip(items).filter_map(|((index, element), item)| {
            let value = match (&element.control, item.get()) {
                (None, "null") => return None,
                (None, json) => Err(is_not(json, "null")),
                (Some(control), json) => read_value(json, control),
            };
            Some(value.map_err(|fault| element.error(index, fault)))
        });
        values.collect::<Result<_>>().map(Some)
    }

    /// The JSON without the newline that clients end it with, unless the form was closed.
    fn answer(&self) -> Result<Option<&str>> {
        let Some(json) = self.json.as_ref().filter(|_| self.cancel_reason.is_none()) else { return Ok(None) };
        if json.len() > MAX_LEN {
            let message = format_args!("{} bytes of JSON exceed the limit of {MAX_LEN}", json.len());
            return Err(Error::new(ErrorKind::LimitExceeded, message).within("ModalFormResponse.json"));
        }
        Ok(Some(json.trim_ascii()).filter(|json| !matches!(*json, "" | "null")))
    }
}

fn read_value(json: &str, control: &FormControl) -> Result<FormValue, String> {
    match control {
        FormControl::Input { .. } => {
            serde_json::from_str(json).map(FormValue::Text).map_err(|_| is_not(json, "a string"))
        }
        FormControl::Toggle { .. } => read_bool(json).map(FormValue::Toggle),
        FormControl::Slider { min, max, .. } => read_number(json, *min, *max).map(FormValue::Number),
        FormControl::Choice { options, .. } => read_index(json, options.len()).map(FormValue::Choice),
    }
}

fn read_bool(json: &str) -> Result<bool, String> {
    serde_json::from_str(json).map_err(|_| is_not(json, "a bool"))
}

/// A client that works in `f32` gives 0.10000000149 for an end of 0.1, so what is that close counts as the end.
fn read_number(json: &str, min: f64, max: f64) -> Result<f64, String> {
    let slack = min.abs().max(max.abs()) * f64::from(f32::EPSILON);
    (serde_json::from_str::<f64>(json).ok())
        .filter(|number| (min - slack..=max + slack).contains(number))
        .map(|number| number.max(min).min(max))
        .ok_or_else(|| is_not(json, format_args!("a number in the range {min}..={max}")))
}

#[allow(
    clippy::cast_possible_truncation,
    clippy::cast_sign_loss,
    reason = "it is whole, and saturates upwards"
)]
fn read_index(json: &str, count: usize) -> Result<usize, String> {
    (serde_json::from_str::<f64>(json).ok())
        .filter(|number| *number >= 0.0 && number.fract() == 0.0)
        .map(|number| number as usize)
        .filter(|index| *index < count)
        .ok_or_else(|| is_not(json, format_args!("an index below {count}")))
}

fn is_not(json: &str, expected: impl Display) -> String {
    format!("the JSON {} isn't {expected}", Quoted::short(json))
}

fn invalid(message: impl Display) -> Error {
    Error::new(ErrorKind::Invalid, message).within("ModalFormResponse.json")
}
