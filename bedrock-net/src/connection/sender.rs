//! The writing half of a connection.

use std::fmt;
use std::sync::{Arc, Mutex};

use bedrock_packets::batch::{BatchWriter, Compression, SharedBatch};
use bedrock_packets::connection::{Disconnect, DisconnectReason};
use bedrock_packets::{Codec, EncodePacket, Str};
use bytes::Bytes;

use super::Batch;
use super::pipe::Pipe;
use crate::task::lock;
use crate::{Error, Result};

// A batch that reaches either is sent without waiting for a flush, so that it stays within the peer's limits.
const FULL_BYTES: usize = 512 << 10;
const FULL_PACKETS: usize = 512;

/// The writing half of a [`Connection`](crate::Connection). Its clones all write to that connection.
///
/// Sending never waits, so one loop can serve many players: messages queue up to
/// [`Limits::send_queue`](crate::Limits::send_queue), and a peer that falls further behind is dropped. To go only as
/// fast as the peer reads, await [`ready`](Self::ready) between sends.
#[derive(Clone)]
pub struct Sender(Arc<Shared>);

struct Shared {
    pipe: Pipe,
    codec: Codec,
    /// Held until a message is queued, since encrypted messages must keep their order.
    writer: Mutex<BatchWriter>,
}

impl Sender {
    pub(super) fn new(pipe: Pipe, codec: Codec, writer: BatchWriter) -> Self {
        Self(Arc::new(Shared { pipe, codec, writer: Mutex::new(writer) }))
    }

    /// The codec of the agreed version.
    #[must_use]
    pub fn codec(&self) -> &Codec {
        &self.0.codec
    }

    /// Adds a packet, typed or raw, to the next batch. A batch that has grown large is sent at once.
    ///
    /// # Errors
    ///
    /// If the packet cannot be encoded, which leaves the connection as it was, or as for [`flush`](Self::flush).
    pub fn push<P: EncodePacket + ?Sized>(&self, packet: &P) -> Result<()> {
        self.0.pipe.ensure_open()?;
        let mut writer = lock(&self.0.writer);
        writer.push(&self.0.codec, packet)?;
        if writer.pending_bytes() >= FULL_BYTES || writer.pending_packets() >= FULL_PACKETS {
            self.0.flush(&mut writer)?;
        }
        Ok(())
    }

    /// Sends the packets pushed so far, if there are any, as one batch.
    ///
    /// # Errors
    ///
    /// If the connection has ended, or ends now because its queue is full.
    pub fn flush(&self) -> Result<()> {
        self.0.flush(&mut lock(&self.0.writer))
    }

    /// Pushes a packet, and flushes.
    ///
    /// # Errors
    ///
    /// If the packet cannot be encoded, or the connection has ended.
    pub fn send<P: EncodePacket + ?Sized>(&self, packet: &P) -> Result<()> {
        self.push(packet)?;
        self.flush()
    }

    /// Flushes, and then sends what is left of a batch from a connection of the same version. A whole batch isn't
    /// compressed again if both connections compress alike, so look at a clone of it.
    ///
    /// # Errors
    ///
    /// As for [`flush`](Self::flush).
    pub fn forward(&self, batch: Batch) -> Result<()> {
        batch.held.iter().try_for_each(|packet| self.push(packet))?;
        let mut writer = lock(&self.0.writer);
        self.0.flush(&mut writer)?;
        writer.push_batch(batch.packets);
        self.0.flush(&mut writer)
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

    /// Sends a `Disconnect` that shows `reason`, and then does as [`close_quietly`](Self::close_quietly).
    pub async fn close(&self, reason: impl Into<Str>) {
        // If it has ended, there is nobody to tell.
        _ = self.push(&Disconnect::new(reason).with_reason(DisconnectReason::Disconnected));
        self.close_quietly().await;
    }

    /// Flushes, gives what was sent five seconds to arrive, and ends the connection. Send a `Disconnect` of your own
    /// first, or the player is told nothing.
    ///
    /// Once it has been polled, the closing goes on even if this is cancelled.
    pub async fn close_quietly(&self) {
        _ = self.flush();
        self.0.pipe.close();
        self.0.pipe.ended().await;
    }

    /// Ends the connection for the peer's fault, and tells the peer.
    pub(crate) fn fail(&self, reason: DisconnectReason, fault: Error) -> Error {
        _ = self.send(&Disconnect::new(fault.to_string()).with_reason(reason));
        self.0.pipe.fail(fault.clone());
        fault
    }

    pub(crate) fn compression(&self) -> Compression {
        lock(&self.0.writer).compression()
    }

    /// Flushes, and then sends a batch that was compressed for many connections.
    pub(crate) fn send_shared(&self, batch: &SharedBatch) -> Result<()> {
        let mut writer = lock(&self.0.writer);
        self.0.flush(&mut writer)?;
        self.0.pipe.send(Bytes::copy_from_slice(writer.seal(batch)?))?;
        // With nothing to send, this frees a large message.
        self.0.flush(&mut writer)
    }

    pub(super) fn pipe(&self) -> &Pipe {
        &self.0.pipe
    }
}

impl Shared {
    fn flush(&self, writer: &mut BatchWriter) -> Result<()> {
        // The second round has nothing to send, and frees a large message.
        while let Some(message) = writer.flush() {
            self.pipe.send(Bytes::copy_from_slice(message))?;
        }
        Ok(())
    }
}

impl Drop for Shared {
    fn drop(&mut self) {
        _ = self.flush(&mut lock(&self.writer));
    }
}

impl fmt::Debug for Sender {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sender").field("version", &self.0.codec.version()).finish_non_exhaustive()
    }
}
