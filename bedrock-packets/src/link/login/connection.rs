//! A connection that has logged in, and what both sides share on the way there.

use std::collections::VecDeque;
use std::fmt::Display;

use bytes::Bytes;
use wire_core::Decode;

use super::error::{LoginError, LoginErrorKind, Result};
use super::{ClientData, Refusal};
use crate::batch::{BatchLimits, BatchReader, BatchWriter, Key, Packets, Transport};
use crate::connection::{
    ClientToServerHandshake, Login, NetworkSettings, PlayStatus, RequestNetworkSettings,
    ServerToClientHandshake,
};
use crate::{Codec, Direction, EncodePacket, PacketType, RawPacket, Version};

/// One side of a connection that has logged in. Take it apart to read and write in different tasks.
#[derive(Debug)]
#[non_exhaustive]
pub struct Connection {
    /// The agreed version, with this side's default limits.
    pub codec: Codec,
    /// The protocol number that the client announced. It is that of the codec's version, except by
    /// [`ServerLogin::with_alias`](super::ServerLogin::with_alias) or
    /// [`ClientLogin::with_protocol`](super::ClientLogin::with_protocol).
    pub protocol: u32,
    /// For the messages that arrive from now on.
    pub reader: BatchReader,
    /// For the messages to send, after the last one of the login.
    pub writer: BatchWriter,
    /// The packets that came in one batch with the login's last. Handle them before the next message.
    pub unread: Packets,
}

/// A connection that is logging in.
pub(super) struct Link {
    pub(super) transport: Transport,
    pub(super) connection: Connection,
    /// Each message with its packets, for the observer.
    outbox: VecDeque<(Bytes, Packets)>,
    observer: Option<Observer>,
}

type See = Box<dyn FnMut(Direction, Version, Packets) + Send + Sync>;

/// What sees the batches of a login.
struct Observer {
    /// The direction of the packets that this side sends, and of those that it receives.
    directions: [Direction; 2],
    see: See,
}

impl Link {
    pub(super) fn new(transport: Transport, codec: Codec, limits: BatchLimits) -> Self {
        let (reader, writer) = (BatchReader::new(transport, limits), BatchWriter::new(transport));
        let protocol = codec.version().protocol();
        let connection = Connection { codec, protocol, reader, writer, unread: Packets::default() };
        Self { transport, connection, outbox: VecDeque::new(), observer: None }
    }

    pub(super) fn observe(&mut self, directions: [Direction; 2], see: See) {
        self.observer = Some(Observer { directions, see });
    }

    pub(super) fn open(&mut self, message: &[u8]) -> Result<Packets> {
        let packets = self.connection.reader.read(message).map_err(LoginError::from_batch)?;
        if let Some(Observer { directions: [_, receives], see }) = &mut self.observer {
            see(*receives, self.connection.codec.version(), packets.clone());
        }
        Ok(packets)
    }

    /// The first packet of a message, if it has one, or an error if that is a refusal. The others wait in `unread`.
    pub(super) fn read(&mut self, message: &[u8]) -> Result<Option<RawPacket>> {
        self.connection.unread = self.open(message)?;
        let packet = self.connection.unread.next().transpose().map_err(LoginError::from_packet)?;
        match packet.as_ref().and_then(|packet| self.refusal_in(packet)) {
            Some(error) => Err(error),
            None => Ok(packet),
        }
    }

    pub(super) fn expect<T: PacketType + for<'de> Decode<'de>>(&self, packet: &RawPacket) -> Result<T> {
        if packet.id() != T::ID {
            return Err(self.unexpected::<T>(packet));
        }
        self.connection.codec.decode_raw_as(packet).map_err(LoginError::from_codec)
    }

    /// The error for a packet that came in place of a `T`.
    pub(super) fn unexpected<T: PacketType>(&self, packet: &RawPacket) -> LoginError {
        self.out_of_order(format_args!("expected {}, found {}", T::NAME, name_of(packet)))
    }

    /// For a packet that changes how later batches are read. Whatever follows it in its batch would otherwise
    /// pass for compressed or encrypted.
    pub(super) fn expect_alone<T: PacketType + for<'de> Decode<'de>>(&self, packet: &RawPacket) -> Result<T> {
        let expected = self.expect(packet)?;
        let Some(next) = self.connection.unread.clone().next() else { return Ok(expected) };
        let next = name_of(&next.map_err(LoginError::from_packet)?);
        Err(self.out_of_order(format_args!("{} must be alone in its batch, and {next} follows it", T::NAME)))
    }

    /// The error for a packet that doesn't belong. A refusal later in its batch says more, and takes its place.
    pub(super) fn out_of_order(&self, message: impl Display) -> LoginError {
        let refusal = self.first_refusal(self.connection.unread.clone());
        refusal.unwrap_or_else(|| LoginError::new(LoginErrorKind::OutOfOrder, message))
    }

    pub(super) fn first_refusal(&self, packets: Packets) -> Option<LoginError> {
        packets.flatten().find_map(|packet| self.refusal_in(&packet))
    }

    /// Queues a packet as a message of its own.
    pub(super) fn send(&mut self, packet: &impl EncodePacket) -> Result<()> {
        let Connection { codec, writer, .. } = &mut self.connection;
        writer.push(codec, packet).map_err(LoginError::from_codec)?;
        let packets = writer.pending();
        self.outbox.extend(writer.flush().map(|message| (Bytes::copy_from_slice(message), packets)));
        Ok(())
    }

    pub(super) fn poll_message(&mut self) -> Option<Bytes> {
        let (message, packets) = self.outbox.pop_front()?;
        if let Some(Observer { directions: [sends, _], see }) = &mut self.observer {
            see(*sends, self.connection.codec.version(), packets);
        }
        Some(message)
    }

    /// Takes back the first message that is waiting to be sent, and tells whether there was one.
    pub(super) fn retract(&mut self) -> bool {
        self.outbox.pop_front().is_some()
    }

    /// Whether the announced number is that of another version than the one spoken, or of none.
    pub(super) fn is_aliased(&self) -> bool {
        self.connection.protocol != self.connection.codec.version().protocol()
    }

    /// Narrows the version by `GameVersion`, as a server must. An alias stays the version that it was given.
    pub(super) fn refine(&mut self, client_data: &ClientData) {
        if let Some(game_version) = client_data.game_version().filter(|_| !self.is_aliased()) {
            let codec = self.connection.codec;
            self.connection.codec = codec.with_version(codec.version().refine(&game_version));
        }
    }

    /// On NetherNet the handshake takes place, and its key goes unused.
    pub(super) fn enable_encryption(&mut self, key: &Key) {
        match self.transport {
            Transport::RakNet => {
                self.connection.reader.enable_encryption(key);
                self.connection.writer.enable_encryption(key);
            }
            Transport::NetherNet => {}
        }
    }

    /// Gives the connection away, and keeps the messages that are still to be sent.
    pub(super) fn finish(&mut self) -> Connection {
        let Connection { codec, reader, .. } = &self.connection;
        let blank = Self::new(self.transport, *codec, reader.limits()).connection;
        std::mem::replace(&mut self.connection, blank)
    }

    fn refusal_in(&self, packet: &RawPacket) -> Option<LoginError> {
        match Refusal::read(&self.connection.codec, packet) {
            Ok(refusal) => refusal.map(LoginError::from_refusal),
            Err(error) => Some(
                LoginError::from_codec(error).with_kind(LoginErrorKind::Refused).within("the peer's refusal"),
            ),
        }
    }
}

/// `PacketInfo` knows every name, but would bring every schema into the program.
fn name_of(packet: &RawPacket) -> String {
    let name = match packet.id() {
        RequestNetworkSettings::ID => RequestNetworkSettings::NAME,
        NetworkSettings::ID => NetworkSettings::NAME,
        Login::ID => Login::NAME,
        ServerToClientHandshake::ID => ServerToClientHandshake::NAME,
        ClientToServerHandshake::ID => ClientToServerHandshake::NAME,
        PlayStatus::ID => PlayStatus::NAME,
        id => return format!("the packet id {id}"),
    };
    name.to_owned()
}

pub(super) fn already_over() -> LoginError {
    LoginError::new(LoginErrorKind::OutOfOrder, "a message came after the login had ended")
}
