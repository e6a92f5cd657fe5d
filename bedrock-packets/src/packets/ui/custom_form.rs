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
    pub(super) elements: Vec<FormElement>,
}

/// One row of a form.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FormElement {
    /// Its `type` in the JSON, such as `label` or `dropdown`.
    pub kind: Str,
    pub text: Str,
    /// `None` for a row that only shows something.
    pub control: Option<FormControl>,
}

/// The part of a form's row that takes a player's value.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum FormControl {
    /// A box to type in, which shows `placeholder` while it is empty.
    #[non_exhaustive]
    Input { placeholder: Str, default: Str },
    #[non_exhaustive]
    Toggle { default: bool },
    #[non_exhaustive]
    Slider { min: f64, max: f64, step: f64, default: f64 },
    /// A dropdown or a step slider. `default` is an index into the options.
    #[non_exhaustive]
    Choice { options: Vec<Str>, default: usize },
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
            Some(FormControl::Input { placeholder: placeholder.into(), default: default.into() }),
        )
    }

    /// Adds a switch.
    #[must_use]
    pub fn with_toggle(self, text: impl Into<Str>, default: bool) -> Self {
        self.with("toggle", text, Some(FormControl::Toggle { default }))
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
        self.with("slider", text, Some(FormControl::Slider { min, max, step, default }))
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
        self.with("step_slider", text, Some(FormControl::Choice { options, default }))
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
        self.with("dropdown", text, Some(FormControl::Choice { options, default }))
    }

    fn with(mut self, kind: &'static str, text: impl Into<Str>, control: Option<FormControl>) -> Self {
        self.elements.push(FormElement { kind: Str::from_static(kind), text: text.into(), control });
        self
    }

    fn to_json(&self) -> Result<Str> {
        let elements = self.elements.iter().enumerate().map(|(index, element)| {
            let keys =
                element.control.as_ref().map_or(Ok(String::new()), |it| it.to_json_keys(&element.kind));
            let keys = keys.map_err(|fault| element.error(index, fault))?;
            Ok(format!(r#"{{"type":"{}","text":{}{keys}}}"#, element.kind, quoted(&element.text)))
        });
        let (title, content) = (quoted(&self.title), elements.collect::<Result<Vec<_>>>()?.join(","));
        Ok(format!(r#"{{"type":"custom_form","title":{title},"content":[{content}]}}"#).into())
    }
}

impl FormElement {
    pub(super) fn error(&self, index: usize, fault: impl Display) -> Error {
        let (kind, text) = (&self.kind, Quoted::short(&self.text));
        Error::new(ErrorKind::Invalid, format_args!("element {index}, the {kind} {text}: {fault}"))
    }
}

impl FormControl {
    /// What it adds to its element's JSON object, from the first comma on.
    fn to_json_keys(&self, kind: &str) -> Result<String, String> {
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
            Self::Choice { options, default } => {
                if *default >= options.len() {
                    return Err(format!("the default {default} isn't an index below {}", options.len()));
                }
                let options: Vec<String> = options.iter().map(|option| quoted(option)).collect();
                Ok(format!(r#","{}":[{}],"default":{default}"#, options_key(kind), options.join(",")))
            }
        }
    }
}

/// What the JSON of this kind of element calls its options.
pub(super) fn options_key(kind: &str) -> &'static str {
    if kind == "step_slider" { "steps" } else { "options" }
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
