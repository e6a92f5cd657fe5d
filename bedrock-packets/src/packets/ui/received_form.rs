//! A form as a client reads it, and its answers.

use std::fmt::Display;

use serde_json::Value;
use wire_core::{Error, ErrorKind, Result, Str};

use super::custom_form::options_key;
use super::{CancelReason, FormControl, FormElement, FormValue, ModalFormRequest, ModalFormResponse};
use crate::types::quote::Quoted;

/// The most bytes of JSON that are read. A menu of 10,000 buttons with pictures has about a quarter of that.
const MAX_LEN: usize = 4 << 20;

/// A form that a server sent. Its texts keep their `§` codes.
///
/// ```
/// use bedrock_packets::ui::ModalFormRequest;
///
/// let form = ModalFormRequest::menu(7, "Games", "Choose one", ["Parkour", "Spleef"]).read()?;
/// let spleef = form.buttons.iter().position(|text| text.contains("Spleef")).unwrap();
/// assert_eq!(form.press(spleef)?.json.unwrap(), "1\n");
/// # Ok::<(), bedrock_packets::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Form {
    pub id: u32,
    pub kind: FormKind,
    pub title: Str,
    /// The text above the buttons. A custom form has none.
    pub content: Str,
    /// The text of each button of a menu or a question.
    pub buttons: Vec<Str>,
    /// The rows of a custom form, or the headers and labels among a menu's buttons.
    pub elements: Vec<FormElement>,
}

/// How a [`Form`] is answered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FormKind {
    /// A list of buttons, of which one is [pressed](Form::press).
    Menu,
    /// A question with two buttons, of which one is [pressed](Form::press).
    Confirm,
    /// Rows to fill in and [submit](Form::submit).
    Custom,
}

impl ModalFormRequest {
    /// Parses the form. What it leaves out is empty, off or the least value. Of a text in parts, as scripts send it, the
    /// parts are joined, and one that the game would translate stands as its key.
    ///
    /// # Errors
    ///
    /// If it isn't JSON, has more than 4 MiB, or has a `type` that isn't a form's.
    pub fn read(&self) -> Result<Form> {
        let invalid = |kind, message: &dyn Display| Error::new(kind, message).within("ModalFormRequest.json");
        if self.json.len() > MAX_LEN {
            let message = format_args!("{} bytes of JSON exceed the limit of {MAX_LEN}", self.json.len());
            return Err(invalid(ErrorKind::LimitExceeded, &message));
        }
        let json: Value =
            serde_json::from_str(&self.json).map_err(|error| invalid(ErrorKind::Invalid, &error))?;
        let (kind, buttons, elements) = match &*text(&json, "type") {
            "form" => {
                // Only among `elements` must a button say that it is one.
                let rows = list(&json, "buttons").iter().chain(list(&json, "elements")).map(element);
                let (buttons, others): (Vec<_>, _) =
                    rows.partition(|row| matches!(&*row.kind, "" | "button"));
                (FormKind::Menu, buttons.into_iter().map(|button| button.text).collect(), others)
            }
            "modal" => (FormKind::Confirm, vec![text(&json, "button1"), text(&json, "button2")], Vec::new()),
            "custom_form" => {
                (FormKind::Custom, Vec::new(), list(&json, "content").iter().map(element).collect())
            }
            other => {
                let message = format!("the type {} isn't form, modal or custom_form", Quoted::short(other));
                return Err(invalid(ErrorKind::UnknownValue, &message));
            }
        };
        let (title, content) = (text(&json, "title"), text(&json, "content"));
        Ok(Form { id: self.id, kind, title, content, buttons, elements })
    }
}

impl Form {
    /// The response that presses one of the [`buttons`](Self::buttons).
    ///
    /// # Errors
    ///
    /// If it has no button with this index.
    pub fn press(&self, button: usize) -> Result<ModalFormResponse> {
        let count = self.buttons.len();
        if button >= count {
            return Err(self.error(format_args!("has {count} buttons, so none has the index {button}")));
        }
        Ok(self.respond(&if self.kind == FormKind::Confirm { (button == 0).into() } else { button.into() }))
    }

    /// The values that a custom form starts with: one for each row that has a control.
    #[must_use]
    pub fn defaults(&self) -> Vec<FormValue> {
        let values = self.controls().map(|control| match control {
            FormControl::Input { default, .. } => FormValue::Text(default.to_string()),
            FormControl::Toggle { default } => FormValue::Toggle(*default),
            FormControl::Slider { default, .. } => FormValue::Number(*default),
            FormControl::Choice { default, .. } => FormValue::Choice(*default),
        });
        values.collect()
    }

    /// The response that submits a custom form, with a value for each row that has a control. Start from its
    /// [`defaults`](Self::defaults).
    ///
    /// # Errors
    ///
    /// If it isn't a custom form, there are too many values or too few, or one isn't of its row's type or within its
    /// range.
    pub fn submit(&self, values: &[FormValue]) -> Result<ModalFormResponse> {
        if self.kind != FormKind::Custom {
            return Err(self.error("has buttons to press, and nothing to submit"));
        }
        let (given, wanted) = (values.len(), self.controls().count());
        if given != wanted {
            return Err(self.error(format_args!("takes {wanted} values, not {given}")));
        }
        let mut values = values.iter();
        let items = self.elements.iter().map(|row| match row.control.as_ref().and_then(|_| values.next()) {
            Some(FormValue::Text(text)) => text.as_str().into(),
            Some(FormValue::Toggle(is_on)) => (*is_on).into(),
            Some(FormValue::Number(number)) => (*number).into(),
            Some(FormValue::Choice(index)) => (*index).into(),
            None => Value::Null,
        });
        let response = self.respond(&items.collect());
        response.read_values(&self.elements)?;
        Ok(response)
    }

    /// The response that closes it with no answer.
    #[must_use]
    pub fn close(&self) -> ModalFormResponse {
        ModalFormResponse { id: self.id, json: None, cancel_reason: Some(CancelReason::UserClosed) }
    }

    fn controls(&self) -> impl Iterator<Item = &FormControl> {
        self.elements.iter().filter_map(|row| row.control.as_ref())
    }

    /// The game ends its JSON with a newline.
    fn respond(&self, json: &Value) -> ModalFormResponse {
        ModalFormResponse { id: self.id, json: Some(format!("{json}\n").into()), cancel_reason: None }
    }

    fn error(&self, fault: impl Display) -> Error {
        Error::new(ErrorKind::Invalid, format_args!("the form {} {fault}", Quoted::short(&self.title)))
    }
}

fn element(json: &Value) -> FormElement {
    let (kind, default) = (text(json, "type"), json.get("default"));
    let number = |key| json.get(key).and_then(Value::as_f64);
    let control = match &*kind {
        "input" => Some(FormControl::Input {
            placeholder: text(json, "placeholder"),
            default: text(json, "default"),
        }),
        "toggle" => Some(FormControl::Toggle { default: default.and_then(Value::as_bool).unwrap_or(false) }),
        "slider" => {
            let (min, max) = (number("min").unwrap_or(0.0), number("max").unwrap_or(0.0));
            let default = number("default").unwrap_or(min).min(max).max(min);
            Some(FormControl::Slider { min, max, step: number("step").unwrap_or(1.0), default })
        }
        "dropdown" | "step_slider" => {
            let options = Vec::from_iter(list(json, options_key(&kind)).iter().map(joined));
            let default = default.and_then(Value::as_u64).and_then(|index| usize::try_from(index).ok());
            Some(FormControl::Choice {
                default: default.filter(|it| *it < options.len()).unwrap_or(0),
                options,
            })
        }
        _ => None,
    };
    FormElement { text: text(json, "text"), kind, control }
}

fn list<'a>(json: &'a Value, key: &str) -> &'a [Value] {
    json.get(key).and_then(Value::as_array).map_or(&[], Vec::as_slice)
}

fn text(json: &Value, key: &str) -> Str {
    json.get(key).map(joined).unwrap_or_default()
}

fn joined(json: &Value) -> Str {
    fn append(json: &Value, text: &mut String) {
        match json {
            Value::String(part) => text.push_str(part),
            Value::Number(number) => text.push_str(&number.to_string()),
            Value::Object(keys) => {
                let parts = ["text", "translate"].into_iter().filter_map(|key| keys.get(key));
                for part in parts.chain(list(json, "rawtext")) {
                    append(part, text);
                }
            }
            _ => {}
        }
    }
    let mut text = String::new();
    append(json, &mut text);
    text.into()
}
