//! Forms of inputs, toggles, sliders and the like.

use std::fmt::Display;
use std::ops::RangeInclusive;

use wire_core::{Error, ErrorKind, Result, Str};

use super::form::quoted;
use super::{ModalFormRequest, ServerSettingsResponse};
use crate::types::quote::Quoted;

/// A form that a player fills in. Each `with_` method adds an element below the others.
///
/// Send it with [`ModalFormRequest::custom`] or [`ServerSettingsResponse::custom`], and keep it for
/// `ModalFormResponse::read_custom`, which needs the feature `forms`.
#[derive(Clone, Debug, PartialEq)]
pub struct CustomForm {
    title: Str,
    pub(super) elements: Vec<Element>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Element {
    /// Its `type` in the JSON.
    name: &'static str,
    text: Str,
    /// `None` for one that only shows something.
    pub(super) control: Option<Control>,
}

/// What takes a player's value.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Control {
    Input {
        placeholder: Str,
        default: Str,
    },
    Toggle {
        default: bool,
    },
    Slider {
        min: f64,
        max: f64,
        step: f64,
        default: f64,
    },
    /// `key` is what the JSON calls the options.
    Choice {
        key: &'static str,
        options: Vec<Str>,
        default: usize,
    },
}

impl CustomForm {
    /// A form with no elements.
    #[must_use]
    pub fn new(title: impl Into<Str>) -> Self {
        Self { title: title.into(), elements: Vec::new() }
    }

    /// Adds a text.
    #[must_use]
    pub fn with_label(self, text: impl Into<Str>) -> Self {
        self.with("label", text, None)
    }

    /// Adds a text in large letters.
    #[must_use]
    pub fn with_header(self, text: impl Into<Str>) -> Self {
        self.with("header", text, None)
    }

    /// Adds a horizontal line.
    #[must_use]
    pub fn with_divider(self) -> Self {
        self.with("divider", "", None)
    }

    /// Adds a box to type in, which shows `placeholder` while it is empty.
    #[must_use]
    pub fn with_input(
        self,
        text: impl Into<Str>,
        placeholder: impl Into<Str>,
        default: impl Into<Str>,
    ) -> Self {
        self.with(
            "input",
            text,
            Some(Control::Input { placeholder: placeholder.into(), default: default.into() }),
        )
    }

    /// Adds a switch.
    #[must_use]
    pub fn with_toggle(self, text: impl Into<Str>, default: bool) -> Self {
        self.with("toggle", text, Some(Control::Toggle { default }))
    }

    /// Adds a slider over numbers.
    #[must_use]
    pub fn with_slider(
        self,
        text: impl Into<Str>,
        range: RangeInclusive<f64>,
        step: f64,
        default: f64,
    ) -> Self {
        let (min, max) = range.into_inner();
        self.with("slider", text, Some(Control::Slider { min, max, step, default }))
    }

    /// Adds a slider over named steps. `default` is an index into them.
    #[must_use]
    pub fn with_step_slider(
        self,
        text: impl Into<Str>,
        steps: impl IntoIterator<Item = impl Into<Str>>,
        default: usize,
    ) -> Self {
        let options = steps.into_iter().map(Into::into).collect();
        self.with("step_slider", text, Some(Control::Choice { key: "steps", options, default }))
    }

    /// Adds a list to choose from. `default` is an index into it.
    #[must_use]
    pub fn with_dropdown(
        self,
        text: impl Into<Str>,
        options: impl IntoIterator<Item = impl Into<Str>>,
        default: usize,
    ) -> Self {
        let options = options.into_iter().map(Into::into).collect();
        self.with("dropdown", text, Some(Control::Choice { key: "options", options, default }))
    }

    fn with(mut self, name: &'static str, text: impl Into<Str>, control: Option<Control>) -> Self {
        self.elements.push(Element { name, text: text.into(), control });
        self
    }

    fn to_json(&self) -> Result<Str> {
        let elements = self.elements.iter().enumerate().map(|(index, element)| {
            let keys = element.control.as_ref().map_or(Ok(String::new()), Control::to_json_keys);
            let keys = keys.map_err(|fault| element.error(index, fault))?;
            Ok(format!(r#"{{"type":"{}","text":{}{keys}}}"#, element.name, quoted(&element.text)))
        });
        let (title, content) = (quoted(&self.title), elements.collect::<Result<Vec<_>>>()?.join(","));
        Ok(format!(r#"{{"type":"custom_form","title":{title},"content":[{content}]}}"#).into())
    }
}

impl Element {
    pub(super) fn error(&self, index: usize, fault: impl Display) -> Error {
        let (name, text) = (self.name, Quoted::short(&self.text));
        Error::new(ErrorKind::Invalid, format_args!("element {index}, the {name} {text}: {fault}"))
    }
}

impl Control {
    /// What it adds to its element's JSON object, from the first comma on.
    fn to_json_keys(&self) -> Result<String, String> {
        match self {
            Self::Input { placeholder, default } => {
                Ok(format!(r#","placeholder":{},"default":{}"#, quoted(placeholder), quoted(default)))
            }
            Self::Toggle { default } => Ok(format!(r#","default":{default}"#)),
            Self::Slider { min, max, step, default } => {
                if let Some(number) = [min, max, step, default].into_iter().find(|it| !it.is_finite()) {
                    Err(format!("JSON has no number {number}"))
                } else if *step <= 0.0 {
                    Err(format!("the step {step} isn't above 0"))
                } else if !(min..=max).contains(&default) {
                    Err(format!("the default {default} is outside the range {min}..={max}"))
                } else {
                    Ok(format!(r#","min":{min:?},"max":{max:?},"step":{step:?},"default":{default:?}"#))
                }
            }
            Self::Choice { key, options, default } => {
                if *default >= options.len() {
                    return Err(format!("the default {default} isn't an index below {}", options.len()));
                }
                let options: Vec<String> = options.iter().map(|option| quoted(option)).collect();
                Ok(format!(r#","{key}":[{}],"default":{default}"#, options.join(",")))
            }
        }
    }
}

impl ModalFormRequest {
    /// A form to fill in.
    ///
    /// # Errors
    ///
    /// If a slider has a number that isn't finite or a step that isn't above 0, or an element's default isn't one
    /// of its values.
    pub fn custom(id: u32, form: &CustomForm) -> Result<Self> {
        Ok(Self::new(id, form.to_json()?))
    }
}

impl ServerSettingsResponse {
    /// A page to fill in. Its values come in a [`ModalFormResponse`](super::ModalFormResponse) with this id.
    ///
    /// # Errors
    ///
    /// If the form has a number or a default that [`ModalFormRequest::custom`] refuses.
    pub fn custom(id: u32, form: &CustomForm) -> Result<Self> {
        Ok(Self { id, json: form.to_json()? })
    }
}
