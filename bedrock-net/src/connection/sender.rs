//! The writing half of a connection.

use std::fmt;
use std::sync::{Arc, Mutex};

use bedrock_packets::batch::{BatchWriter, Transport};
use bedrock_packets::connection::{Disconnect, DisconnectReason};
use bedrock_packets::item::ItemRegistry;
use bedrock_packets::{Codec, EncodePacket, Str};
use bytes::Bytes;

use super::broadcast::{Encoded, Encodings, Kind};
use super::pipe::{Pipe, SendError};
use super::{Batch, Broadcast, Traffic, second_login};
use crate::task::lock;
use crate::{Error, Result};

/// Whether a batch is to be sent without waiting for a flush, so that it stays within the peer's limits.
pub(super) fn is_full(writer: &BatchWriter) -> bool {
    writer.pending_bytes() >= 512 << 10 || writer.pending_packets() >= 512
}

/// The writing half of a [`Connection`](crate::Connection). Its clones all write to that connection.
///
/// Sending never waits, so one loop can serve many players: messages queue up to
/// [`Limits::send_queue`](crate::Limits::send_queue), and a peer that falls further behind is disconnected. To go only
/// as fast as the peer reads, await [`ready`](Self::ready) between sends.
///
/// If a [proxy's dialer](crate::proxy::Proxy::dialer) made the connection, sending a login or a packet with a malformed
/// header is an error. Nothing of that call is then sent, and the connection goes on.
#[derive(Clone)]
pub struct Sender(Arc<Shared>);

struct Shared {
    pipe: Pipe,
    codec: Codec,
    /// Held until a message is queued, since encrypted messages must keep their order.
    output: Mutex<Output>,
}

struct Output {
    writer: BatchWriter,
    /// The connection's codec, with what only encoding uses: the checks, and the items.
    codec: Codec,
    /// The bytes that must arrive for the closing to succeed. It is `None` until the closing begins.
    needed: Option<u64>,
    refuses_logins: bool,
}

impl Sender {
    pub(super) fn new(pipe: Pipe, codec: Codec, writer: BatchWriter) -> Self {
        let output = Output { writer, codec: codec.with_checking(true), needed: None, refuses_logins: false };
        Self(Arc::new(Shared { pipe, codec, output: Mutex::new(output) }))
    }

    /// A codec of the agreed version.
    #[must_use]
    pub fn codec(&self) -> &Codec {
        &self.0.codec
    }

    /// Whether a packet that breaks [the game's bounds](Codec::check) is refused, as it is by default. The game
    /// disconnects on such a packet, so without the check one player's input can throw out those that it is relayed to.
    /// Raw packets are never checked.
    pub fn set_checking(&self, is_checked: bool) {
        let mut output = lock(&self.0.output);
        output.codec = output.codec.with_checking(is_checked);
    }

    /// Says which items the connection has, so that [shields are written right](Codec::with_items).
    /// [`start_game`](crate::Connection::start_game) and [`join`](crate::Connection::join) do it for you.
    pub fn set_items(&self, registry: &ItemRegistry) {
        let mut output = lock(&self.0.output);
        output.codec = output.codec.with_items(registry);
    }

    /// A codec that knows the connection's items, and checks nothing.
    pub(crate) fn codec_with_items(&self) -> Codec {
        lock(&self.0.output).codec.with_checking(false)
    }

    pub(crate) fn refuse_logins(&self) {
        lock(&self.0.output).refuses_logins = true;
    }

    /// Adds a packet, typed or raw, to the next batch. A batch that has grown large is sent at once.
    ///
    /// # Errors
    ///
    /// If the packet cannot be encoded or [fails its check](Self::set_checking), which leaves the connection as it was,
    /// or if the connection has ended.
    pub fn push<P: EncodePacket + ?Sized>(&self, packet: &P) -> Result<()> {
        let output = &mut *lock(&self.0.output);
        self.0.pipe.ensure_open()?;
        if output.refuses_logins {
            output.push_unless_login(packet)?;
        } else {
            output.writer.push(&output.codec, packet)?;
        }
        if is_full(&output.writer) { self.0.flush(&mut output.writer) } else { Ok(()) }
    }

    /// Sends the packets pushed so far, if there are any, as one batch.
    ///
    /// # Errors
    ///
    /// If the connection has ended, or ends now because its queue is full.
    pub fn flush(&self) -> Result<()> {
        self.0.flush(&mut lock(&self.0.output).writer)
    }

    /// Pushes a packet, and flushes.
    ///
    /// # Errors
    ///
    /// If the packet cannot be encoded or fails its check, or the connection has ended.
    pub fn send<P: EncodePacket + ?Sized>(&self, packet: &P) -> Result<()> {
        self.push(packet)?;
        self.flush()
    }

    /// Flushes, and then sends packets that other connections get too.
    ///
    /// # Errors
    ///
    /// If one of the packets cannot be encoded at this version or fails its check, in which case none of them is sent,
    /// or if the connection has ended.
    pub fn send_shared<P: EncodePacket>(&self, broadcast: &Broadcast<P>) -> Result<()> {
        let (kind, codec) = self.kind();
        self.send_encoded(&broadcast.encodings.get(kind, &codec, &broadcast.packets)?)
    }

    /// As `send_shared`, for the game's own data, which is sent unchecked.
    pub(crate) fn send_game_data(&self, encodings: &Encodings, packets: &[&dyn EncodePacket]) -> Result<()> {
        let (kind, codec) = self.kind();
        let kind = Kind { is_checked: false, ..kind };
        self.send_encoded(&encodings.get(kind, &codec.with_checking(false), packets.iter().copied())?)
    }

    fn kind(&self) -> (Kind, Codec) {
        let Output { writer, codec, .. } = &*lock(&self.0.output);
        let is_checked = codec.config().is_checking();
        (Kind { version: codec.version(), compression: writer.compression(), is_checked }, *codec)
    }

    fn send_encoded(&self, batches: &[Encoded]) -> Result<()> {
        let Output { writer, refuses_logins, .. } = &mut *lock(&self.0.output);
        self.0.pipe.ensure_open()?;
        if *refuses_logins {
            second_login::check(batches.iter().flat_map(|batch| batch.packets.clone()))?;
        }
        self.0.flush(writer)?;
        for Encoded { batch, packets } in batches {
            if let Some(probe) = self.0.pipe.probe() {
                probe.sent(self.0.codec.version(), packets.clone());
            }
            let message = Bytes::copy_from_slice(writer.seal(batch)?);
            self.0.queue(writer, message)?;
        }
        Ok(())
    }

    /// Flushes, and then sends what is left of a batch from a connection of the same version. A whole batch isn't
    /// compressed again if both connections compress alike, so look at a clone of it.
    ///
    /// # Errors
    ///
    /// If the connection has ended, or ends now because its queue is full.
    pub fn forward(&self, batch: Batch) -> Result<()> {
        if lock(&self.0.output).refuses_logins {
            second_login::check(batch.clone())?;
        }
        for packet in batch.held.iter().flatten() {
            self.push(packet)?;
        }
        let writer = &mut lock(&self.0.output).writer;
        self.0.flush(writer)?;
        writer.push_batch(batch.packets);
        self.0.flush(writer)
    }

    /// Waits until the queue to the peer is at most a sixteenth full. It is safe to cancel.
    ///
    /// # Errors
    ///
    /// If the connection has ended.
    pub async fn ready(&self) -> Result<()> {
        self.0.pipe.room().await;
        self.0.pipe.ensure_open()
    }

    /// Whether the queue to the peer is more than half full. Code that cannot wait should then leave out what the
    /// player can do without, such as another player's skin.
    #[must_use]
    pub fn is_congested(&self) -> bool {
        self.0.pipe.is_congested()
    }

    /// Flushes, and waits until the peer's transport has acknowledged all that was sent so far. It is safe to cancel.
    ///
    /// # Errors
    ///
    /// If the connection ends first.
    pub async fn delivered(&self) -> Result<()> {
        self.flush()?;
        self.0.pipe.delivered().await
    }

    /// The bytes that have passed so far, and the round-trip time.
    #[must_use]
    pub fn traffic(&self) -> Traffic {
        self.0.pipe.traffic()
    }

    /// Sends a `Disconnect` that shows `reason`, and then does as [`close_quietly`](Self::close_quietly).
    ///
    /// # Errors
    ///
    /// If the connection has ended for a fault, or if something that was sent before may not have arrived.
    pub async fn close(&self, reason: impl Into<Str>) -> Result<()> {
        let disconnect = Disconnect::new(reason).with_reason(DisconnectReason::Disconnected);
        self.0.pipe.ended(self.0.begin_closing(Some(&disconnect))).await
    }

    /// Flushes, waits until all that was sent has arrived, and ends the connection. It waits for as long as the peer
    /// [makes progress](crate::Limits::close_time). Send a `Disconnect` of your own first, or the player is told nothing.
    ///
    /// Once it has been polled, the closing goes on even if this is cancelled.
    ///
    /// # Errors
    ///
    /// If the connection has ended for a fault, or if something that was sent may not have arrived.
    pub async fn close_quietly(&self) -> Result<()> {
        self.0.pipe.ended(self.0.begin_closing(None)).await
    }

    /// Ends the connection for the peer's fault, and tells the peer.
    pub(crate) fn fail(&self, reason: DisconnectReason, fault: Error) -> Error {
        self.0.fail(&mut lock(&self.0.output).writer, reason, fault)
    }

    /// Ends a connection whose peer has said that it is leaving.
    pub(super) fn let_go(&self) {
        self.0.begin_closing(None);
    }

    pub(super) fn pipe(&self) -> &Pipe {
        &self.0.pipe
    }
}

impl Output {
    /// Only its bytes tell the id of every kind of packet, so it is encoded by itself first.
    fn push_unless_login<P: EncodePacket + ?Sized>(&mut self, packet: &P) -> Result<()> {
        let mut alone = BatchWriter::new(Transport::NetherNet);
        alone.push(&self.codec, packet)?;
        let packets = alone.pending();
        second_login::check(packets.clone())?;
        self.writer.push_batch(packets);
        Ok(())
    }
}

impl Shared {
    fn flush(&self, writer: &mut BatchWriter) -> Result<()> {
        let Some(message) = self.take_message(writer) else { return Ok(()) };
        self.queue(writer, message)
    }

    fn take_message(&self, writer: &mut BatchWriter) -> Option<Bytes> {
        if let Some(probe) = self.pipe.probe().filter(|_| self.pipe.ensure_open().is_ok()) {
            probe.sent(self.codec.version(), writer.pending());
        }
        writer.flush().map(Bytes::copy_from_slice)
    }

    fn queue(&self, writer: &mut BatchWriter, message: Bytes) -> Result<()> {
        // A flush with nothing to send makes the writer free the buffers that a large message needed.
        _ = writer.flush();
        match self.pipe.send(message) {
            Ok(()) => Ok(()),
            Err(SendError::Closed(error)) => Err(error),
            Err(SendError::Full(fault)) => Err(self.fail(writer, DisconnectReason::Disconnected, fault)),
        }
    }

    /// Queues a `Disconnect`, however full the queue is. If the connection has ended, there is nobody to tell.
    fn tell(&self, writer: &mut BatchWriter, disconnect: &Disconnect) {
        if writer.push(&self.codec, disconnect).is_ok()
            && let Some(message) = self.take_message(writer)
        {
            _ = self.pipe.send(message);
        }
    }

    fn fail(&self, writer: &mut BatchWriter, reason: DisconnectReason, fault: Error) -> Error {
        self.tell(writer, &Disconnect::new(fault.to_string()).with_reason(reason));
        self.pipe.fail(fault.clone());
        fault
    }

    /// Gives the bytes that must arrive. The `Disconnect` isn't among them, since a peer may leave as soon as it has
    /// read that, without acknowledging it.
    fn begin_closing(&self, disconnect: Option<&Disconnect>) -> u64 {
        let Output { writer, needed, .. } = &mut *lock(&self.output);
        *needed.get_or_insert_with(|| {
            // What cannot be sent any more still counts as flushed, so the closing reports it.
            _ = self.flush(writer);
            let needed = self.pipe.traffic().sent;
            if let Some(disconnect) = disconnect.filter(|_| self.pipe.ensure_open().is_ok()) {
                self.tell(writer, disconnect);
            }
            self.pipe.close();
            needed
        })
    }
}

impl Drop for Shared {
    fn drop(&mut self) {
        self.begin_closing(None);
    }
}

impl fmt::Debug for Sender {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sender").field("version", &self.0.codec.version()).finish_non_exhaustive()
    }
}
