//! The client's side of a login.

use std::time::SystemTime;
use std::{fmt, mem};

use bytes::Bytes;

use super::connection::{Link, already_over};
use super::error::{LoginError, LoginErrorKind, Result};
use super::{ClientData, Connection, Credentials, handshake};
use crate::batch::{BatchLimits, Compression, Transport};
use crate::connection::{
    ClientToServerHandshake, CompressionAlgorithm, Login, NetworkSettings, PlayStatus,
    RequestNetworkSettings, ServerToClientHandshake, Status,
};
use crate::{Codec, PacketType, RawPacket, Version};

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
}

/// What the client waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Step {
    Settings,
    Handshake,
    Status,
    Over,
}

impl ClientLogin {
    /// A login with the default [`ClientData`] and [`BatchLimits::client`].
    #[must_use]
    pub fn new(transport: Transport, version: Version, credentials: Credentials) -> Self {
        let link = Link::new(transport, Codec::client(version), BatchLimits::client());
        let mut login = Self { link, step: Step::Settings, credentials, client_data: None };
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
        if self.step == Step::Settings && self.link.poll_message().is_some() {
            self.announce(protocol);
        }
        self
    }

    /// Sets the client data. A proxy passes on that of its own player.
    ///
    /// Where versions share the announced number, as [`V2168`](Version::V2168) and [`V2168_44`](Version::V2168_44)
    /// do, a server chooses by `GameVersion`. The connection then has the version that the data names. If it names
    /// none of them, `GameVersion` is replaced by that of the version given to [`new`](Self::new).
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

    /// Handles one message from the server. Then send all that [`poll_message`](Self::poll_message) gives.
    ///
    /// The message with `PlayStatus(LoginSuccess)` yields the connection.
    ///
    /// # Errors
    ///
    /// If the server refuses, or anything is malformed or out of order. That ends the login.
    /// [`LoginError::refusal`] gives the server's reason.
    pub fn receive(&mut self, message: &[u8], now: SystemTime) -> Result<Option<Connection>> {
        let step = mem::replace(&mut self.step, Step::Over);
        let packet = if step == Step::Over { None } else { self.link.read(message)? };
        self.step = match (step, packet) {
            (Step::Over, _) => return Err(already_over()),
            (step, None) => step,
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
        let protocol = self.link.connection.protocol;
        if !self.link.is_aliased() && is_ambiguous(protocol, &client_data) {
            // Signing puts in that of the version.
            client_data.remove("GameVersion");
        }
        self.link.refine(&client_data);
        let request = self.credentials.sign(&client_data, self.link.connection.codec.version(), now)?;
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

/// Whether several versions have this number, and `GameVersion` names none of them.
fn is_ambiguous(protocol: u32, client_data: &ClientData) -> bool {
    let has_number = |version: &Version| version.protocol() == protocol;
    let named = client_data.game_version().and_then(|game| Version::from_game_version(&game).ok());
    Version::ALL.iter().copied().filter(has_number).count() > 1 && !named.as_ref().is_some_and(has_number)
}

impl fmt::Debug for ClientLogin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ClientLogin").field("awaits", &self.step).finish_non_exhaustive()
    }
}
