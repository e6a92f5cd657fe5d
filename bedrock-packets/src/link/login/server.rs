//! The server's side of a login.

use std::collections::BTreeMap;
use std::time::SystemTime;
use std::{fmt, mem};

use bytes::Bytes;

use super::connection::{Link, already_over};
use super::error::{LoginError, LoginErrorKind, Result};
use super::{Connection, Player, PublicKey, Verifier, handshake};
use crate::batch::{BatchLimits, Compression, Packets, Transport};
use crate::connection::{
    ClientToServerHandshake, CompressionAlgorithm, Disconnect, Login, NetworkSettings, PlayStatus,
    RequestNetworkSettings, ServerToClientHandshake, Status,
};
use crate::{Codec, Direction, RawPacket, Version};

/// Takes one client from `RequestNetworkSettings` to logged in. The [module's page](super) has an example.
///
/// On [`Transport::RakNet`] a login ends only once the client has shown, by an encrypted batch, that it has the
/// key in its token. On [`Transport::NetherNet`] nothing here shows that, so a request can be replayed unless
/// you call [`with_client_key`](Self::with_client_key).
pub struct ServerLogin {
    link: Link,
    step: Step,
    verifier: Verifier,
    client_key: Option<PublicKey>,
    versions: Vec<Version>,
    aliases: BTreeMap<u32, Version>,
    compression: Compression,
    threshold: u16,
}

/// What the server waits for.
enum Step {
    Request,
    Login,
    Handshake(Box<Player>),
    Over,
}

impl ServerLogin {
    /// A login for any supported version, with deflate from 256 bytes up and [`BatchLimits::server`].
    #[must_use]
    pub fn new(transport: Transport, verifier: Verifier) -> Self {
        Self {
            // The packets before the version is known are the same in all.
            link: Link::new(transport, Codec::server(Version::V2168), BatchLimits::server()),
            step: Step::Request,
            // Anyone could otherwise open a connection, as a guest of nobody.
            verifier: verifier.with_guests(false),
            client_key: None,
            versions: Version::ALL.to_vec(),
            aliases: BTreeMap::new(),
            compression: Compression::Deflate,
            threshold: 256,
        }
    }

    /// Takes only a login under this key: that of the client's offer, from [`Verifier::verify_offer`].
    /// Over NetherNet, an online or forwarded login is refused without it.
    #[must_use]
    pub fn with_client_key(self, key: PublicKey) -> Self {
        Self { client_key: Some(key), ..self }
    }

    /// Takes only the protocol numbers of these versions.
    #[must_use]
    pub fn with_versions(self, versions: impl IntoIterator<Item = Version>) -> Self {
        Self { versions: versions.into_iter().collect(), ..self }
    }

    /// The versions that it takes, without the aliases.
    #[must_use]
    pub fn versions(&self) -> &[Version] {
        &self.versions
    }

    /// Also takes clients that announce `protocol`, and speaks `version` with them. That lets in the players of a
    /// game that is newer than this crate, though a packet whose layout has changed will be misread.
    /// [`Connection::protocol`] tells which number a client announced.
    ///
    /// Call it once for each number. If the server takes a version that has this number, the alias is ignored, so it
    /// does no harm once this crate has caught up.
    #[must_use]
    pub fn with_alias(mut self, protocol: u32, version: Version) -> Self {
        self.aliases.insert(protocol, version);
        self
    }

    /// Sets how both sides compress batches of at least `threshold` bytes. A threshold of 0 compresses nothing.
    #[must_use]
    pub fn with_compression(self, compression: Compression, threshold: u16) -> Self {
        Self { compression, threshold, ..self }
    }

    /// Sets the limits for the client's batches, during the login and after it.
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
        self.link.observe([Direction::Clientbound, Direction::Serverbound], Box::new(observer));
        self
    }

    /// Handles one message from the client. Whatever it returns, then send all that
    /// [`poll_message`](Self::poll_message) gives.
    ///
    /// The last message yields the connection, at a version refined by the client's `GameVersion`, and its player.
    /// `PlayStatus(LoginSuccess)` is then among the messages to send; to turn the player away, follow it with a
    /// `Disconnect`.
    ///
    /// # Errors
    ///
    /// If anything is malformed, out of order or not believed. That ends the login, and what is left to send tells
    /// the client so without telling it why. An unsupported version is answered with the `PlayStatus` that says
    /// which side is out of date.
    pub fn receive(&mut self, message: &[u8], now: SystemTime) -> Result<Option<(Connection, Player)>> {
        let step = mem::replace(&mut self.step, Step::Over);
        let is_agreed = matches!(step, Step::Login | Step::Handshake(_));
        let result = self.advance(step, message, now);
        if is_agreed && result.as_ref().is_err_and(|error| error.kind() != LoginErrorKind::Refused) {
            // The first error is the one to report.
            _ = self.link.send(&Disconnect::new("The login was refused."));
        }
        result
    }

    /// The next message to send to the client.
    #[must_use]
    pub fn poll_message(&mut self) -> Option<Bytes> {
        self.link.poll_message()
    }

    fn advance(
        &mut self,
        step: Step,
        message: &[u8],
        now: SystemTime,
    ) -> Result<Option<(Connection, Player)>> {
        let packet = if matches!(step, Step::Over) { None } else { self.link.read(message)? };
        self.step = match (step, packet) {
            (Step::Over, _) => return Err(already_over()),
            (step, None) => step,
            (Step::Request, Some(packet)) => self.agree(&packet)?,
            (Step::Login, Some(packet)) => self.check_login(&packet, now)?,
            (Step::Handshake(player), Some(packet)) => {
                self.link.expect::<ClientToServerHandshake>(&packet)?;
                self.link.send(&PlayStatus::default().with_status(Status::LoginSuccess))?;
                return Ok(Some((self.link.finish(), *player)));
            }
        };
        Ok(None)
    }

    fn agree(&mut self, packet: &RawPacket) -> Result<Step> {
        let announced = self.link.expect_alone::<RequestNetworkSettings>(packet)?.protocol;
        let Some((protocol, version)) =
            self.taken().find(|(protocol, _)| protocol.cast_signed() == announced)
        else {
            return self.refuse_version(announced.into());
        };
        let algorithm = match self.compression {
            Compression::Deflate => CompressionAlgorithm::Deflate,
            Compression::Snappy => CompressionAlgorithm::Snappy,
            Compression::Stored => CompressionAlgorithm::None,
        };
        self.link.connection.codec = Codec::server(version);
        self.link.connection.protocol = protocol;
        let settings = NetworkSettings::default().with_compression_threshold(self.threshold);
        self.link.send(&settings.with_compression(algorithm))?;
        self.link.connection.reader.enable_compression();
        self.link.connection.writer.enable_compression(self.compression, self.threshold);
        Ok(Step::Login)
    }

    /// Each number that the server takes and the version that it speaks for it, with the aliases last.
    fn taken(&self) -> impl Iterator<Item = (u32, Version)> {
        let aliases = self.aliases.iter().map(|(&protocol, &version)| (protocol, version));
        self.versions.iter().map(|&version| (version.protocol(), version)).chain(aliases)
    }

    fn refuse_version(&mut self, protocol: i64) -> Result<Step> {
        let has_newer = self.taken().any(|(taken, _)| i64::from(taken) > protocol);
        let status = if has_newer { Status::ClientOutdated } else { Status::ServerOutdated };
        self.link.send(&PlayStatus::default().with_status(status))?;
        let aliases = self.aliases.iter().map(|(alias, version)| format!("{alias} as {version}"));
        let taken: Vec<String> = self.versions.iter().map(Version::to_string).chain(aliases).collect();
        let message =
            format_args!("the client has protocol {protocol}; the server takes {}", taken.join(", "));
        Err(LoginError::new(LoginErrorKind::Unsupported, message))
    }

    fn check_login(&mut self, packet: &RawPacket, now: SystemTime) -> Result<Step> {
        let login = self.link.expect_alone::<Login>(packet)?;
        let (found, agreed) = (login.protocol, self.link.connection.protocol.cast_signed());
        if found != agreed {
            return Err(LoginError::malformed(format_args!(
                "Login has protocol {found}, after {agreed} was agreed"
            )));
        }
        let player = self.verifier.verify(&login.request, now)?;
        if self.client_key.as_ref().is_some_and(|key| *key != player.public_key) {
            let message = "the token's `cpk` isn't the key of the offer, so the login may be a replay";
            return Err(LoginError::new(LoginErrorKind::WrongKey, message));
        }
        let is_unproven = self.client_key.is_none() && self.link.transport == Transport::NetherNet;
        if is_unproven && (player.identity.verified().is_some() || player.forwarding.is_some()) {
            let message = "an online or forwarded login over NetherNet may be a replay, \
                unless `with_client_key` gives its key";
            return Err(LoginError::new(LoginErrorKind::WrongKey, message));
        }
        self.link.refine(&player.client_data);
        let packet = ServerToClientHandshake::default();
        match self.link.transport {
            Transport::RakNet => {
                let (token, key) = handshake::offer(&player.public_key)?;
                self.link.send(&packet.with_token(token))?;
                self.link.enable_encryption(&key);
            }
            Transport::NetherNet => self.link.send(&packet.with_token(handshake::offer_without_key()?))?,
        }
        Ok(Step::Handshake(Box::new(player)))
    }
}

impl fmt::Debug for ServerLogin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let awaits = match self.step {
            Step::Request => "RequestNetworkSettings",
            Step::Login => "Login",
            Step::Handshake(_) => "ClientToServerHandshake",
            Step::Over => "nothing",
        };
        f.debug_struct("ServerLogin").field("awaits", &awaits).finish_non_exhaustive()
    }
}
