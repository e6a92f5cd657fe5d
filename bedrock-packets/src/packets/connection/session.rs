//! Leaving a server, and the health of a connection.

use wire_core::{Str, Wire};

use super::DisconnectReason;
use crate::service::Gathering;

/// Ends the connection. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct Disconnect {
    /// It chooses the error code that the client shows. The text for the player is in `screen`.
    pub reason: DisconnectReason,
    pub screen: DisconnectScreen,
}

impl Disconnect {
    /// Shows the player a message, or the translation of a key such as `disconnectionScreen.serverFull`.
    #[must_use]
    pub fn new(message: impl Into<Str>) -> Self {
        Self::default().with_screen(DisconnectScreen::Shown(DisconnectMessage::default().with_text(message)))
    }

    /// What the player is shown, unless the screen is skipped.
    #[must_use]
    pub fn message(&self) -> Option<&str> {
        match &self.screen {
            DisconnectScreen::Shown(message) => Some(&message.text),
            DisconnectScreen::Skipped => None,
        }
    }
}

/// Whether the client shows why it was disconnected.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(le, oneof(tag = varuint), visit)]
#[non_exhaustive]
pub enum DisconnectScreen {
    #[wire(tag = 0)]
    Shown(DisconnectMessage),
    /// The player is back in the menu, with no message.
    #[wire(tag = 1)]
    Skipped,
}

impl Default for DisconnectScreen {
    fn default() -> Self {
        Self::Shown(DisconnectMessage::default())
    }
}

/// The text of the disconnection screen.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct DisconnectMessage {
    /// The message itself, or a key that the client translates, such as `disconnectionScreen.serverFull`.
    pub text: Str,
    /// Shown in its place to players who filter profanity, unless it is empty.
    pub filtered_text: Str,
}

/// Makes the client leave and join another server. Sent by the server.
///
/// The connection ends, and the client logs in to the other server from the start.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct Transfer {
    /// A host name or an IP address, without the port. The player's device must be able to reach it.
    pub address: Str,
    /// The game's usual port, and the default, is 19132.
    pub port: u16,
    pub reload_world: bool,
    /// The experience that the other server is a part of. An ordinary server leaves it `None`.
    #[wire(optional)]
    pub gathering: Option<Gathering>,
    #[wire(optional, since = 2259)]
    pub screen: Option<TransferScreen>,
}

impl Default for Transfer {
    fn default() -> Self {
        Self { address: Str::new(), port: 19132, reload_world: false, gathering: None, screen: None }
    }
}

impl Transfer {
    /// Sends the player to a host name or an IP address.
    #[must_use]
    pub fn new(address: impl Into<Str>, port: u16) -> Self {
        Self::default().with_address(address).with_port(port)
    }
}

/// The screen on which the player waits during a [`Transfer`].
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct TransferScreen {
    #[wire(optional)]
    pub title: Option<Str>,
    #[wire(optional)]
    pub body: Option<Str>,
    #[wire(optional)]
    pub show_title: Option<bool>,
    #[wire(optional)]
    pub show_body: Option<bool>,
    #[wire(optional)]
    pub cancel_text: Option<Str>,
    #[wire(optional)]
    pub show_cancel: Option<bool>,
    #[wire(optional)]
    pub cancel_delay_seconds: Option<f32>,
}

/// Measures the round trip through the game's own queues. Either side sends it.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct NetworkStackLatency {
    pub timestamp: u64,
    /// Whether the client should answer.
    pub from_server: bool,
}

/// Says that a packet was malformed. The client sends it before it gives up on a server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct PacketViolationWarning {
    pub kind: ViolationKind,
    pub severity: ViolationSeverity,
    #[wire(varint)]
    pub packet_id: i32,
    pub context: Str,
}

/// What was wrong with a packet.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = varint), visit)]
#[non_exhaustive]
pub enum ViolationKind {
    #[wire(tag = -1)]
    Unknown,
    #[default]
    #[wire(tag = 0)]
    Malformed,
    #[wire(other)]
    Other(i32),
}

/// How close a violation brings the connection to its end.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = varint), visit)]
#[non_exhaustive]
pub enum ViolationSeverity {
    #[wire(tag = -1)]
    Unknown,
    #[default]
    #[wire(tag = 0)]
    Warning,
    #[wire(tag = 1)]
    FinalWarning,
    #[wire(tag = 2)]
    TerminatingConnection,
    #[wire(other)]
    Other(i32),
}
