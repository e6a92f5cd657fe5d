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
        let mut link = Link::new(transport, Codec::client(version), BatchLimits::client());
        // One number, which every version has, cannot fail to encode.
        _ = link.send(&RequestNetworkSettings::default().with_protocol(version.protocol().cast_signed()));
        Self { link, step: Step::Settings, credentials, client_data: None }
    }

    /// Sets the client data. A proxy passes on that of its own player.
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
        let version = self.link.connection.codec.version();
        let request = self.credentials.sign(&self.client_data.take().unwrap_or_default(), version, now)?;
        self.link
            .send(&Login::default().with_protocol(version.protocol().cast_signed()).with_request(request))?;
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

impl fmt::Debug for ClientLogin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ClientLogin").field("awaits", &self.step).finish_non_exhaustive()
    }
}
