//! Chat, titles and other messages to the player.

#![allow(missing_docs, reason = "a field has a comment only where its name falls short")]

use wire_core::{Str, Wire};

/// A line of chat, or a message above the hotbar. Either side sends it, but a client sends only [`AuthoredKind::Chat`].
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct Text {
    /// Whether the client translates keys in the message.
    pub localize: bool,
    pub body: TextBody,
    /// The sender's Xbox user id, so that the client can mute them. Leave it empty unless the sender is in the
    /// `PlayerList`, or the client hides the message.
    #[wire(range = ..=64)]
    pub xuid: Str,
    /// An id that only some consoles give their players, to decide who may chat with whom. It is usually empty.
    #[wire(range = ..=256)]
    pub platform_id: Str,
    /// Shown in place of the message to players who filter profanity.
    #[wire(optional, range = ..=65536)]
    pub filtered_message: Option<Str>,
}

impl Text {
    /// A chat line, shown as `<sender> message`.
    #[must_use]
    pub fn chat(sender: impl Into<Str>, message: impl Into<Str>) -> Self {
        Self::default()
            .with_body(TextBody::Authored(AuthoredText::default().with_sender(sender).with_message(message)))
    }

    /// A chat line with no sender.
    #[must_use]
    pub fn system(message: impl Into<Str>) -> Self {
        Self::plain(PlainKind::System, message.into())
    }

    /// A short message above the hotbar.
    #[must_use]
    pub fn tip(message: impl Into<Str>) -> Self {
        Self::plain(PlainKind::Tip, message.into())
    }

    /// A chat line that the client looks up in its language and fills in with the parameters.
    #[must_use]
    pub fn translated(key: impl Into<Str>, parameters: impl IntoIterator<Item = impl Into<Str>>) -> Self {
        let parameters: Vec<Str> = parameters.into_iter().map(Into::into).collect();
        let body = TemplateText::default().with_message(key).with_parameters(parameters);
        Self::default().with_localize(true).with_body(TextBody::Template(body))
    }

    fn plain(kind: PlainKind, message: Str) -> Self {
        Self::default().with_body(TextBody::Plain(PlainText { kind, message }))
    }

    /// The message, whatever its kind.
    #[must_use]
    pub fn message(&self) -> &str {
        match &self.body {
            TextBody::Plain(PlainText { message, .. })
            | TextBody::Authored(AuthoredText { message, .. })
            | TextBody::Template(TemplateText { message, .. }) => message,
        }
    }

    /// Replaces the message, and drops the filtered form of the old one.
    pub fn set_message(&mut self, new: impl Into<Str>) {
        let (TextBody::Plain(PlainText { message, .. })
        | TextBody::Authored(AuthoredText { message, .. })
        | TextBody::Template(TemplateText { message, .. })) = &mut self.body;
        *message = new.into();
        self.filtered_message = None;
    }

    /// The name that the message claims to be from. A client can put any name here.
    #[must_use]
    pub fn sender(&self) -> Option<&str> {
        if let TextBody::Authored(text) = &self.body { Some(&text.sender) } else { None }
    }
}

/// The three shapes of a [`Text`].
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(le, oneof(tag = varuint), visit)]
#[non_exhaustive]
pub enum TextBody {
    #[wire(tag = 0)]
    Plain(PlainText),
    #[wire(tag = 1)]
    Authored(AuthoredText),
    #[wire(tag = 2)]
    Template(TemplateText),
}

impl Default for TextBody {
    fn default() -> Self {
        Self::Plain(PlainText::default())
    }
}

/// A message by itself.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct PlainText {
    pub kind: PlainKind,
    #[wire(range = 1..=65536)]
    pub message: Str,
}

/// A message from someone.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct AuthoredText {
    pub kind: AuthoredKind,
    /// The name that is shown with the message. A client can put any name here, so use the one from its login.
    #[wire(range = ..=256)]
    pub sender: Str,
    #[wire(range = 1..=65536)]
    pub message: Str,
}

/// A message with gaps such as `%s`, and what fills them.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct TemplateText {
    pub kind: TemplateKind,
    /// The text itself, or a key of the client's language files.
    #[wire(range = 1..=65536)]
    pub message: Str,
    /// They fill the gaps in order.
    #[wire(range = ..=4)]
    pub parameters: Vec<Str>,
    /// Whether a jukebox's popup waits for the current one, which it otherwise replaces.
    #[wire(since = 2259)]
    pub queue: bool,
}

/// Where and how a [`PlainText`] is shown.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u8), visit)]
#[non_exhaustive]
pub enum PlainKind {
    /// A line of chat, shown as it is.
    #[default]
    #[wire(tag = 0)]
    Raw,
    /// A short message above the hotbar, which doesn't go into the chat.
    #[wire(tag = 5)]
    Tip,
    #[wire(tag = 6)]
    System,
    /// A private message, as a `rawtext` object.
    #[wire(tag = 9)]
    JsonWhisper,
    /// The message is a `rawtext` object, as for `/tellraw`.
    #[wire(tag = 10)]
    Json,
    /// A message to all players, as a `rawtext` object.
    #[wire(tag = 11)]
    JsonAnnouncement,
    #[wire(other)]
    Other(u8),
}

/// How an [`AuthoredText`] is shown.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u8), visit)]
#[non_exhaustive]
pub enum AuthoredKind {
    #[default]
    #[wire(tag = 1)]
    Chat,
    #[wire(tag = 7)]
    Whisper,
    #[wire(tag = 8)]
    Announcement,
    #[wire(other)]
    Other(u8),
}

/// Where a [`TemplateText`] is shown.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u8), visit)]
#[non_exhaustive]
pub enum TemplateKind {
    /// A line of chat.
    #[default]
    #[wire(tag = 2)]
    Translate,
    /// It shows above the hotbar, where the name of the selected item does. Each replaces the other.
    #[wire(tag = 3)]
    Popup,
    /// It shows above the hotbar, as the name of a record does when it starts to play.
    #[wire(tag = 4)]
    JukeboxPopup,
    #[wire(other)]
    Other(u8),
}

/// A line of chat that Mojang's service may have signed. Either side sends it.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct Chat {
    /// A server passes it on untouched, and chooses the other two.
    pub signed: SignedChat,
    #[wire(optional, range = ..=128)]
    pub room: Option<Str>,
    #[wire(optional)]
    pub formatting: Option<ChatFormatting>,
}

/// A message with its author and its signature. An unsigned one leaves the fields for signing empty.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct SignedChat {
    #[wire(range = ..=128)]
    pub key_id: Str,
    #[wire(range = ..=64)]
    pub sender_id: Str,
    #[wire(range = ..=64)]
    pub message_id: Str,
    #[wire(range = ..=512)]
    pub scan_text: Str,
    #[wire(range = ..=512)]
    pub redacted_text: Str,
    #[wire(range = ..=192)]
    pub author: Str,
    #[wire(range = ..=256)]
    pub signature: Str,
}

/// What a server puts around the author and the message of a [`Chat`].
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct ChatFormatting {
    #[wire(optional, range = ..=64)]
    pub name_prefix: Option<Str>,
    #[wire(optional, range = ..=64)]
    pub name_suffix: Option<Str>,
    #[wire(optional, range = ..=64)]
    pub message_prefix: Option<Str>,
    #[wire(optional, range = ..=64)]
    pub message_suffix: Option<Str>,
}

/// Shows, times or clears the large text in the middle of the screen. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct SetTitle {
    pub kind: TitleKind,
    /// The title, the subtitle or the line of the action bar, as `kind` says. The other kinds leave it empty.
    pub text: Str,
    /// In ticks, 20 to a second, as are `stay` and `fade_out`. They count only for [`TitleKind::Times`].
    #[wire(varint)]
    pub fade_in: i32,
    /// How many ticks the title is shown between the two fades.
    #[wire(varint)]
    pub stay: i32,
    #[wire(varint)]
    pub fade_out: i32,
    /// An Xbox user id. Servers leave it empty, and `platform_id` too.
    pub xuid: Str,
    pub platform_id: Str,
    /// Shown in place of `text` to players who filter profanity, unless it is empty.
    pub filtered_text: Str,
}

impl SetTitle {
    /// Shows a title, with the subtitle and the times that were sent before it.
    #[must_use]
    pub fn title(text: impl Into<Str>) -> Self {
        Self::default().with_kind(TitleKind::Title).with_text(text)
    }

    /// Sets the line below the title. It appears only together with a title.
    #[must_use]
    pub fn subtitle(text: impl Into<Str>) -> Self {
        Self::default().with_kind(TitleKind::Subtitle).with_text(text)
    }

    /// Shows a line above the hotbar.
    #[must_use]
    pub fn action_bar(text: impl Into<Str>) -> Self {
        Self::default().with_kind(TitleKind::ActionBar).with_text(text)
    }

    /// Sets how many ticks later titles take.
    #[must_use]
    pub fn times(fade_in: i32, stay: i32, fade_out: i32) -> Self {
        Self { kind: TitleKind::Times, fade_in, stay, fade_out, ..Self::default() }
    }
}

/// What a [`SetTitle`] does. The JSON kinds take a `rawtext` object as their text.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = varint), visit)]
#[non_exhaustive]
pub enum TitleKind {
    /// Takes the title off the screen.
    #[default]
    #[wire(tag = 0)]
    Clear,
    /// Takes the title off the screen, and restores the game's own times.
    #[wire(tag = 1)]
    Reset,
    #[wire(tag = 2)]
    Title,
    /// It appears only together with a title. To show it alone, send a space as the title.
    #[wire(tag = 3)]
    Subtitle,
    /// A line above the hotbar, which needs no title.
    #[wire(tag = 4)]
    ActionBar,
    /// Sets how long later titles fade and stay. It shows nothing.
    #[wire(tag = 5)]
    Times,
    #[wire(tag = 6)]
    JsonTitle,
    #[wire(tag = 7)]
    JsonSubtitle,
    #[wire(tag = 8)]
    JsonActionBar,
    #[wire(other)]
    Other(i32),
}

/// Slides a notification in from the top of the screen. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct ToastRequest {
    pub title: Str,
    pub content: Str,
}

/// Gives the text of the death screen. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct DeathInfo {
    pub cause: Str,
    pub parameters: Vec<Str>,
}

/// Text that a player wrote.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct RedactableText {
    pub text: Str,
    /// Shown in its place to players who filter profanity.
    #[wire(optional)]
    pub filtered: Option<Str>,
}
