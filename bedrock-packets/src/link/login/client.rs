//! The client's side of a login.

use std::time::SystemTime;
use std::{fmt, mem};

use bytes::Bytes;

use super::connection::{Link, already_over};
use super::error::{LoginError, LoginErrorKind, Result};
use super::{ClientData, Connection, Credentials, handshake};
use crate::batch::{BatchLimits, Compression, Packets, Transport};
use crate::connection::{
    ClientToServerHandshake, CompressionAlgorithm, Login, NetworkSettings, PlayStatus,
    RequestNetworkSettings, ServerToClientHandshake, Status,
};
use crate::{Codec, Direction, PacketType, RawPacket, Version};

/// Logs in to one server. The client speaks first, so begin with [`poll_message`](Self::poll_message). The
/// [module's page](super) has an example.
///
/// Nothing in the protocol proves who the server is, and a server may skip the handshake:
/// [`BatchReader::is_encrypted`](crate::batch::BatchReader::is_encrypted) tells whether it did.
pub struct ClientLogin {
    link: Link,
    step: Step,
    credentials: Credentials,
    client_data: Option<ClientData>,
    fault: Option<LoginError>,
}

/// For how many messages a client waits for the server's reason, once the login has failed.
const PATIENCE: u8 = 16;

/// What the client waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Step {
    Settings,
    Handshake,
    Status,
    /// A refusal, which says more than the fault does.
    Reason {
        messages_left: u8,
    },
    Over,
}

impl ClientLogin {
    /// A login with the default [`ClientData`] and [`BatchLimits::client`].
    #[must_use]
    pub fn new(transport: Transport, version: Version, credentials: Credentials) -> Self {
        let link = Link::new(transport, Codec::client(version), BatchLimits::client());
        let mut login = Self { link, step: Step::Settings, credentials, client_data: None, fault: None };
        login.announce(version.protocol());
        login
    }

    /// Announces this protocol number, and still speaks the version given to [`new`](Self::new). A proxy passes on
    /// the [`Connection::protocol`] of its own player.
    ///
    /// It changes nothing once [`poll_message`](Self::poll_message) has given the first message.
    #[must_use]
    pub fn with_protocol(mut self, protocol: u32) -> Self {
        // Takes back the request that is waiting to be sent.
        if self.step == Step::Settings && self.link.retract() {
            self.announce(protocol);
        }
        self
    }

    /// Sets the client data. A proxy passes on that of its own player.
    ///
    /// Where versions share the announced number, as [`V2168`](Version::V2168) and [`V2168_44`](Version::V2168_44)
    /// do, a server chooses by `GameVersion`. So that is replaced, unless it names the version given to
    /// [`new`](Self::new).
    #[must_use]
    pub fn with_client_data(self, client_data: ClientData) -> Self {
        Self { client_data: Some(client_data), ..self }
    }

    /// Sets the limits for the server's batches, during the login and after it.
    #[must_use]
    pub fn with_limits(mut self, limits: BatchLimits) -> Self {
        self.link.connection.reader.set_limits(limits);
        self
    }

    /// Calls `observer` with the packets of each message, tokens included, as the message is received or polled.
    #[must_use]
    pub fn with_observer(
        mut self,
        observer: impl FnMut(Direction, Version, Packets) + Send + Sync + 'static,
    ) -> Self {
        self.link.observe([Direction::Serverbound, Direction::Clientbound], Box::new(observer));
        self
    }

    /// Handles one message from the server. Then send all that [`poll_message`](Self::poll_message) gives.
    ///
    /// The message with `PlayStatus(LoginSuccess)` yields the connection.
    ///
    /// # Errors
    ///
    /// If the server refuses, or anything is malformed or out of order. That ends the login.
    /// [`LoginError::refusal`] gives the server's reason.
    ///
    /// Some servers send `StartGame` in place of `PlayStatus`, and then a `Disconnect`. So after a packet of play the
    /// error is held back as the [`fault`](Self::fault), for up to 16 messages that are only searched for a reason.
    pub fn receive(&mut self, message: &[u8], now: SystemTime) -> Result<Option<Connection>> {
        let step = mem::replace(&mut self.step, Step::Over);
        if let Step::Reason { messages_left } = step {
            return self.await_reason(message, messages_left).map(|()| None);
        }
        let packet = if step == Step::Over { None } else { self.link.read(message)? };
        self.step = match (step, packet) {
            (Step::Over, _) => return Err(already_over()),
            (step, None) => step,
            (Step::Handshake, Some(packet)) if is_of_play(&packet) => {
                self.hold_back(self.link.unexpected::<ServerToClientHandshake>(&packet))?
            }
            (Step::Status, Some(packet)) if is_of_play(&packet) => {
                self.hold_back(self.link.unexpected::<PlayStatus>(&packet))?
            }
            (Step::Settings, Some(packet)) if packet.id() != PlayStatus::ID => self.log_in(&packet, now)?,
            (Step::Handshake, Some(packet)) if packet.id() != PlayStatus::ID => {
                self.answer_handshake(&packet)?
            }
            (step, Some(packet)) => return self.conclude(step, &packet).map(Some),
        };
        Ok(None)
    }

    /// The next message to send to the server.
    #[must_use]
    pub fn poll_message(&mut self) -> Option<Bytes> {
        self.link.poll_message()
    }

    /// Why the login has failed, while [`receive`](Self::receive) waits for the server to give a reason of its own.
    /// Report it if the connection closes or your deadline passes first.
    #[must_use]
    pub fn fault(&self) -> Option<&LoginError> {
        self.fault.as_ref()
    }

    fn hold_back(&mut self, error: LoginError) -> Result<Step> {
        if error.kind() == LoginErrorKind::Refused {
            return Err(error);
        }
        self.fault = Some(error);
        self.link.connection.unread = Packets::default();
        Ok(Step::Reason { messages_left: PATIENCE })
    }

    fn await_reason(&mut self, message: &[u8], messages_left: u8) -> Result<()> {
        let fault = self.fault.take().unwrap_or_else(already_over);
        let Ok(packets) = self.link.open(message) else { return Err(fault) };
        if let Some(refusal) = self.link.first_refusal(packets.clone()) {
            return Err(refusal);
        }
        if messages_left <= 1 || !packets.flatten().all(|packet| is_of_play(&packet)) {
            return Err(fault);
        }
        (self.fault, self.step) = (Some(fault), Step::Reason { messages_left: messages_left - 1 });
        Ok(())
    }

    fn announce(&mut self, protocol: u32) {
        self.link.connection.protocol = protocol;
        let request = RequestNetworkSettings::default().with_protocol(protocol.cast_signed());
        #[expect(clippy::expect_used, reason = "the packet is one number, and every version has it")]
        self.link.send(&request).expect("the request for network settings always encodes");
    }

    fn log_in(&mut self, packet: &RawPacket, now: SystemTime) -> Result<Step> {
        let settings = self.link.expect_alone::<NetworkSettings>(packet)?;
        let compression = match settings.compression {
            CompressionAlgorithm::Deflate => Compression::Deflate,
            CompressionAlgorithm::Snappy => Compression::Snappy,
            CompressionAlgorithm::None => Compression::Stored,
            other => {
                let message = format_args!("the server asks for the compression {other:?}");
                return Err(LoginError::new(LoginErrorKind::Unsupported, message));
            }
        };
        self.link.connection.reader.enable_compression();
        self.link.connection.writer.enable_compression(compression, settings.compression_threshold);
        let mut client_data = self.client_data.take().unwrap_or_default();
        let (protocol, version) = (self.link.connection.protocol, self.link.connection.codec.version());
        if !self.link.is_aliased() && is_misleading(&client_data, version) {
            // Signing puts in that of the version.
            client_data.remove("GameVersion");
        }
        let request = self.credentials.sign(&client_data, version, now)?;
        self.link.send(&Login::default().with_protocol(protocol.cast_signed()).with_request(request))?;
        Ok(Step::Handshake)
    }

    fn answer_handshake(&mut self, packet: &RawPacket) -> Result<Step> {
        let offer = self.link.expect_alone::<ServerToClientHandshake>(packet)?;
        let key = handshake::accept(&offer.token, &self.credentials.key);
        self.link.enable_encryption(&key.map_err(|error| error.within("the server's handshake"))?);
        self.link.send(&ClientToServerHandshake::default())?;
        Ok(Step::Status)
    }

    fn conclude(&mut self, step: Step, packet: &RawPacket) -> Result<Connection> {
        match self.link.expect::<PlayStatus>(packet)?.status {
            Status::LoginSuccess if step != Step::Settings => Ok(self.link.finish()),
            early => Err(self.link.out_of_order(format_args!("PlayStatus({early:?}) came before its turn"))),
        }
    }
}

/// Whether it is none of the packets with which a server takes a login forward.
fn is_of_play(packet: &RawPacket) -> bool {
    !matches!(packet.id(), NetworkSettings::ID | ServerToClientHandshake::ID | PlayStatus::ID)
}

/// Whether a server could take the client for another version with the same number.
fn is_misleading(client_data: &ClientData, version: Version) -> bool {
    let is_shared =
        Version::ALL.iter().any(|&other| other != version && other.protocol() == version.protocol());
    let named = client_data.game_version().and_then(|game| Version::from_game_version(&game).ok());
    is_shared && named != Some(version)
}

impl fmt::Debug for ClientLogin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ClientLogin").field("awaits", &self.step).finish_non_exhaustive()
    }
}
