//! Forms described in JSON.

use wire_core::{Str, Wire};

/// Opens a form. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct ModalFormRequest {
    /// Any number that the server chooses. It comes back in the [`ModalFormResponse`].
    #[wire(varuint)]
    pub id: u32,
    /// An object whose `type` is `form` for a list of buttons, `modal` for a question with two answers, or
    /// `custom_form` for inputs such as toggles and sliders.
    pub json: Str,
}

impl ModalFormRequest {
    /// A form from its JSON, whose `type` is `form`, `modal` or `custom_form`.
    #[must_use]
    pub fn new(id: u32, json: impl Into<Str>) -> Self {
        Self { id, json: json.into() }
    }

    /// A list of buttons. The response is the index of the one pressed.
    #[must_use]
    pub fn menu(
        id: u32,
        title: &str,
        content: &str,
        buttons: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Self {
        let buttons: Vec<String> =
            buttons.into_iter().map(|text| format!(r#"{{"text":{}}}"#, quoted(text.as_ref()))).collect();
        let (title, content, buttons) = (quoted(title), quoted(content), buttons.join(","));
        Self::new(
            id,
            format!(r#"{{"type":"form","title":{title},"content":{content},"buttons":[{buttons}]}}"#),
        )
    }

    /// A question with two answers. The response is `true` for the first.
    #[must_use]
    pub fn confirm(id: u32, title: &str, content: &str, yes: &str, no: &str) -> Self {
        let [title, content, yes, no] = [title, content, yes, no].map(quoted);
        Self::new(
            id,
            format!(
                r#"{{"type":"modal","title":{title},"content":{content},"button1":{yes},"button2":{no}}}"#
            ),
        )
    }
}

/// A JSON string. The default build has no JSON library.
pub(super) fn quoted(text: &str) -> String {
    let mut json = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => json.extend(['\\', character]),
            ..' ' => json.push_str(&format!("\\u{:04x}", u32::from(character))),
            _ => json.push(character),
        }
    }
    json + "\""
}

/// What the player did with a form. Sent by the client.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct ModalFormResponse {
    /// The `id` of the [`ModalFormRequest`]. A client sometimes follows its answer with a second, empty one, so ignore
    /// an id that isn't open.
    #[wire(varuint)]
    pub id: u32,
    /// The button's index, a bool, or an array with a value for each element. `None` if the form was closed.
    #[wire(optional)]
    pub json: Option<Str>,
    /// It is set when there is no answer in `json`.
    #[wire(optional)]
    pub cancel_reason: Option<CancelReason>,
}

/// Why a form has no answer.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u8), visit)]
#[non_exhaustive]
pub enum CancelReason {
    #[default]
    #[wire(tag = 0)]
    UserClosed,
    /// Another screen was open.
    #[wire(tag = 1)]
    UserBusy,
    #[wire(other)]
    Other(u8),
}

/// Closes every open form.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, visit)]
#[non_exhaustive]
pub struct ClientboundCloseForm {}

/// Asks for the server's page of the settings screen. Sent by the client when that opens.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, visit)]
#[non_exhaustive]
pub struct ServerSettingsRequest {}

/// A form to show as a page of the settings screen. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct ServerSettingsResponse {
    #[wire(varuint)]
    pub id: u32,
    pub json: Str,
}
