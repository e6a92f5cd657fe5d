//! A connection that has logged in, over any transport.
//!
//! A task drives the transport, and meets the program's [`Sender`] and [`Receiver`] at a pair of queues. So nothing
//! here depends on the transport's type, and nothing that the program cancels is halfway through a message.

mod batch;
pub(crate) mod broadcast;
pub(crate) mod login;
pub(crate) mod pipe;
mod queue;
mod rate;
mod receiver;
pub(crate) mod second_login;
mod sender;
pub(crate) mod stream;
mod tap;
mod traffic;

use std::net::SocketAddr;

pub use batch::Batch;
use bedrock_packets::login::{Player, ServerLogin};
use bedrock_packets::{Codec, EncodePacket, Packet, Str};
pub use broadcast::Broadcast;
pub use receiver::Receiver;
pub(crate) use receiver::decode;
pub use sender::Sender;
pub use stream::MessageStream;
pub use tap::Tap;
pub use traffic::Traffic;

use crate::spawn::SpawnState;
use crate::{Limits, Result};

/// One side of a connection that has logged in, from a [`Listener`](crate::Listener) or a [`Dialer`](crate::Dialer).
///
/// Its methods for packets are those of its halves, whose pages say more. When both halves and all clones of the
/// [`Sender`] are dropped, what was pushed is still delivered and the connection ends, for as long as the runtime lives.
/// So before `main` returns, await [`close`](Self::close).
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
        login::accept(stream::drive(stream, &limits), login, address, limits, None).await
    }

    /// Logs a client in as [`accept`](Self::accept) does, and shows all the connection's packets to a tap.
    ///
    /// # Errors
    ///
    /// If the login fails or takes too long. The client is told so, and the stream is closed.
    pub async fn accept_with_tap(
        stream: impl MessageStream,
        login: ServerLogin,
        limits: Limits,
        tap: &Tap,
    ) -> Result<(Self, Player)> {
        let address = stream.peer_addr();
        login::accept(stream::drive(stream, &limits), login, address, limits, Some(tap)).await
    }

    /// The codec that packets are decoded with. It has the agreed version.
    #[must_use]
    pub fn codec(&self) -> &Codec {
        self.receiver.codec()
    }

    /// Changes how packets are decoded from now on. See [`Receiver::set_codec`].
    pub fn set_codec(&mut self, codec: Codec) {
        self.receiver.set_codec(codec);
    }

    /// The bytes that have passed so far, and the round-trip time.
    #[must_use]
    pub fn traffic(&self) -> Traffic {
        self.sender().traffic()
    }

    /// The protocol number that the client announced. It is that of the codec's version, except by an alias.
    #[must_use]
    pub fn protocol(&self) -> u32 {
        self.protocol
    }

    /// Where the peer is. On NetherNet there always is an address: the one that it signalled from, or that a
    /// trusted [proxy](crate::Settings::with_proxies) or [reverse proxy](crate::Settings::with_reverse_proxies) gave.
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
    /// If the packet cannot be encoded or fails its check, or the connection has ended.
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
    /// If the packet cannot be encoded or fails its check, or the connection has ended.
    pub fn send<P: EncodePacket + ?Sized>(&self, packet: &P) -> Result<()> {
        self.sender().send(packet)
    }

    /// Tells the peer `reason`, and ends the connection once all that was sent has arrived. See [`Sender::close`].
    ///
    /// # Errors
    ///
    /// If the connection has ended for a fault, or if something that was sent before may not have arrived.
    pub async fn close(&self, reason: impl Into<Str>) -> Result<()> {
        self.sender().close(reason).await
    }
}
