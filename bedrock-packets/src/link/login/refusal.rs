//! What a peer says when it turns a login down.

use std::fmt::{self, Display};

use wire_core::Str;

use crate::connection::{Disconnect, DisconnectScreen, PacketViolationWarning, PlayStatus, Status};
use crate::types::quote::Quoted;
use crate::{Codec, Error, PacketType, RawPacket};

/// More than the game's screen can show.
const MAX_CHARS: usize = 1024;

/// What a peer said when it turned a login down, from [`LoginError::refusal`](super::LoginError::refusal).
///
/// A proxy can send the packet on to its player. Each text in it is the peer's own, cut to 1,024 characters, and
/// may hold control characters; `Display` and `Debug` escape them.
///
/// ```
/// use bedrock_packets::connection::{DisconnectReason, Status};
/// use bedrock_packets::login::{LoginError, Refusal};
///
/// fn is_full(error: &LoginError) -> bool {
///     match error.refusal() {
///         Some(Refusal::Disconnect(disconnect)) => disconnect.reason == DisconnectReason::ServerFull,
///         Some(Refusal::Status(status)) => *status == Status::ServerFullSubClient,
///         _ => false,
///     }
/// }
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Refusal {
    /// A `PlayStatus` that tells of a failure, such as which side is out of date.
    Status(Status),
    /// A reason, and perhaps a message for the player.
    Disconnect(Disconnect),
    /// The peer found a packet of the login malformed.
    Violation(PacketViolationWarning),
}

/// These packets hold no floats.
impl Eq for Refusal {}

impl Refusal {
    /// What a packet says, if it is a refusal. A `PlayStatus` that cannot be read isn't known to be one.
    pub(super) fn read(codec: &Codec, packet: &RawPacket) -> Result<Option<Self>, Error> {
        Ok(match packet.id() {
            PlayStatus::ID => match codec.decode_raw_as(packet).map(|play: PlayStatus| play.status) {
                Ok(Status::LoginSuccess | Status::PlayerSpawn) | Err(_) => None,
                Ok(status) => Some(Self::Status(status)),
            },
            Disconnect::ID => Some(codec.decode_raw_as::<Disconnect>(packet)?.into()),
            PacketViolationWarning::ID => {
                let mut warning: PacketViolationWarning = codec.decode_raw_as(packet)?;
                cut(&mut warning.context);
                Some(Self::Violation(warning))
            }
            _ => None,
        })
    }
}

/// For a `Disconnect` that comes after the login. Its texts are cut as any refusal's are.
impl From<Disconnect> for Refusal {
    fn from(mut disconnect: Disconnect) -> Self {
        if let DisconnectScreen::Shown(message) = &mut disconnect.screen {
            cut(&mut message.text);
            cut(&mut message.filtered_text);
        }
        Self::Disconnect(disconnect)
    }
}

/// Copies even a short text, which would otherwise keep its whole batch alive.
fn cut(text: &mut Str) {
    *text = text.chars().take(MAX_CHARS).collect::<String>().into();
}

impl Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Status(status) => write!(f, "the peer answered PlayStatus({status:?})"),
            Self::Disconnect(disconnect) => {
                let text = Quoted::short(disconnect.message().unwrap_or_default());
                write!(f, "the peer disconnected ({:?}): {text}", disconnect.reason)
            }
            Self::Violation(PacketViolationWarning { kind, severity, packet_id, context }) => {
                let text = Quoted::short(context);
                write!(f, "the peer objects to the packet id {packet_id} ({kind:?}, {severity:?}): {text}")
            }
        }
    }
}
