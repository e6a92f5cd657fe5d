//! A connection that has logged in, over any transport.
//!
//! A task drives the transport, and meets the program's [`Sender`] and [`Receiver`] at a pair of queues. So nothing
//! here depends on the transport's type, and nothing that the program cancels is halfway through a message.

pub(crate) mod login;
pub(crate) mod pipe;
mod queue;
mod rate;
mod receiver;
mod sender;
pub(crate) mod stream;

use std::net::SocketAddr;

use bedrock_packets::login::{Player, ServerLogin};
use bedrock_packets::{Codec, EncodePacket, Packet, Str};
pub use receiver::{Batch, Receiver};
pub use sender::Sender;
pub use stream::MessageStream;

use crate::spawn::SpawnState;
use crate::{Limits, Result};

/// One side of a connection that has logged in, from a [`Listener`](crate::Listener) or a [`Dialer`](crate::Dialer).
///
/// Its methods for packets are those of its halves, whose pages say more. When both halves and all clones of the
/// [`Sender`] are dropped, what was pushed is still sent and the connection ends.
#[derive(Debug)]
pub struct Connection {
    pub(crate) receiver: Receiver,
    pub(crate) spawn: SpawnState,
    protocol: u32,
    address: Option<SocketAddr>,
}

impl Connection {
    /// Logs a client in over a transport of your own. On NetherNet, a [`Listener`](crate::Listener) does it.
    ///
    /// Bounding how many clients log in at once is then up to you.
    ///
    /// # Errors
    ///
    /// If the login fails or takes too long. The client is told so, and the stream is closed.
    pub async fn accept(
        stream: impl MessageStream,
        login: ServerLogin,
        limits: Limits,
    ) -> Result<(Self, Player)> {
        let address = stream.peer_addr();
        let (connection, player) =
            login::log_in(stream::drive(stream, &limits), login, address, limits).await?;
        Ok((Self { spawn: SpawnState::of(&player), ..connection }, player))
    }

    fn new(
        pipe: pipe::Pipe,
        link: bedrock_packets::login::Connection,
        address: Option<SocketAddr>,
        limits: Limits,
    ) -> Self {
        let sender = Sender::new(pipe, link.codec, link.writer);
        let receiver = Receiver::new(sender, link.reader, link.unread, limits);
        Self { receiver, spawn: SpawnState::default(), protocol: link.protocol, address }
    }

    /// The codec of the agreed version.
    #[must_use]
    pub fn codec(&self) -> &Codec {
        self.receiver.codec()
    }

    /// The protocol number that the client announced. It is that of the codec's version, except by an alias.
    #[must_use]
    pub fn protocol(&self) -> u32 {
        self.protocol
    }

    /// Where the peer is. On NetherNet there always is an address: the one that it signalled from.
    #[must_use]
    pub fn peer_addr(&self) -> Option<SocketAddr> {
        self.address
    }

    /// The writing half, which can be cloned for other tasks.
    #[must_use]
    pub fn sender(&self) -> &Sender {
        &self.receiver.sender
    }

    /// Takes the connection apart, to read and write in different tasks.
    #[must_use]
    pub fn split(self) -> (Sender, Receiver) {
        (self.sender().clone(), self.receiver)
    }

    /// The next packet, or `None` once the connection has ended. It is safe to cancel. See [`Receiver::receive`].
    ///
    /// # Errors
    ///
    /// If the connection ended for a fault, such as a bad batch or an exceeded bound.
    pub async fn receive(&mut self) -> Result<Option<Packet>> {
        self.receiver.receive().await
    }

    /// The next batch, undecoded. It is safe to cancel. See [`Receiver::receive_batch`].
    ///
    /// # Errors
    ///
    /// If the connection ended for a fault, such as a bad batch or an exceeded bound.
    pub async fn receive_batch(&mut self) -> Result<Option<Batch>> {
        self.receiver.receive_batch().await
    }

    /// Adds a packet to the next batch. See [`Sender::push`].
    ///
    /// # Errors
    ///
    /// If the packet cannot be encoded, or the connection has ended.
    pub fn push<P: EncodePacket + ?Sized>(&self, packet: &P) -> Result<()> {
        self.sender().push(packet)
    }

    /// Sends the packets pushed so far as one batch, without waiting.
    ///
    /// # Errors
    ///
    /// If the connection has ended, or ends now because its queue is full.
    pub fn flush(&self) -> Result<()> {
        self.sender().flush()
    }

    /// Pushes a packet, and flushes.
    ///
    /// # Errors
    ///
    /// If the packet cannot be encoded, or the connection has ended.
    pub fn send<P: EncodePacket + ?Sized>(&self, packet: &P) -> Result<()> {
        self.sender().send(packet)
    }

    /// Tells the peer `reason`, and ends the connection once that has arrived. See [`Sender::close`].
    pub async fn close(&self, reason: impl Into<Str>) {
        self.sender().close(reason).await;
    }
}
