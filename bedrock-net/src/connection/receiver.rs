//! The reading half of a connection.

use std::collections::VecDeque;
use std::fmt::{self, Display};
use std::iter::FusedIterator;
use std::mem;

use bedrock_packets::batch::{BatchReader, PacketError, Packets};
use bedrock_packets::connection::{Disconnect, DisconnectReason};
use bedrock_packets::{Codec, Packet, PacketType, RawPacket};

use super::Sender;
use super::pipe::unread;
use super::rate::Rate;
use crate::limits::OVERHEAD;
use crate::{Error, Limits, Result};

/// The reading half of a [`Connection`](crate::Connection). Both ways to receive are safe to cancel: a call that is
/// dropped has taken nothing.
pub struct Receiver {
    /// To tell the peer why it is dropped.
    pub(super) sender: Sender,
    pub(crate) limits: Limits,
    reader: BatchReader,
    rate: Rate,
    unread: Batch,
    has_warned: bool,
}

impl Receiver {
    pub(super) fn new(sender: Sender, reader: BatchReader, packets: Packets, limits: Limits) -> Self {
        let (rate, unread) = (Rate::new(limits.inflate_rate), Batch { packets, ..Batch::default() });
        Self { sender, limits, reader, rate, unread, has_warned: false }
    }

    /// The codec of the agreed version.
    #[must_use]
    pub fn codec(&self) -> &Codec {
        self.sender.codec()
    }

    /// The next packet, or `None` once the connection has ended and all are read. A peer that gives a reason does so in
    /// a last `Disconnect`.
    ///
    /// A packet that doesn't decode is logged and passed over, since real clients send some.
    /// [`receive_batch`](Self::receive_batch) shows them all.
    ///
    /// # Errors
    ///
    /// If the connection ended for a fault, such as a bad batch or an exceeded bound.
    pub async fn receive(&mut self) -> Result<Option<Packet>> {
        loop {
            let raw = match self.unread.take_held(0) {
                Some(raw) => raw,
                None => match self.next_arrival().await? {
                    Some(raw) => raw,
                    None => return Ok(None),
                },
            };
            match self.codec().decode_raw(&raw) {
                Ok(packet) => return Ok(Some(packet)),
                Err(error) => self.skip(error),
            }
        }
    }

    /// The unread packets of the next batch, undecoded, or `None` once the connection has ended and all are read.
    ///
    /// # Errors
    ///
    /// If the connection ended for a fault, such as a bad batch or an exceeded bound.
    pub async fn receive_batch(&mut self) -> Result<Option<Batch>> {
        let has_more = self.unread.len() > 0 || self.refill().await?;
        Ok(has_more.then(|| mem::take(&mut self.unread)))
    }

    /// The next packet that a step of the spawn wants. Others are held for the program to receive afterwards.
    pub(crate) async fn expect(&mut self, ids: &[u16]) -> Result<RawPacket> {
        loop {
            let raw = self.next_arrival().await?.ok_or_else(Error::closed)?;
            if ids.contains(&raw.id()) {
                return Ok(raw);
            }
            if raw.id() == Disconnect::ID {
                return Err(Error::disconnected(self.codec().decode_raw_as(&raw)?));
            }
            self.hold(&raw)?;
        }
    }

    /// Takes back the first held packet that has this id.
    pub(crate) fn reclaim(&mut self, id: u16) -> Option<RawPacket> {
        self.unread.take_held(self.unread.held.iter().position(|raw| raw.id() == id)?)
    }

    /// Keeps a packet for the program to receive.
    pub(crate) fn hold(&mut self, raw: &RawPacket) -> Result<()> {
        let (bytes, limit) = (self.unread.held_bytes + cost(raw), self.limits.receive_queue);
        if bytes > limit {
            return Err(unread(bytes, limit));
        }
        self.unread.held_bytes = bytes;
        // Detached, since it would keep a whole batch alive that nobody counts.
        self.unread.held.push_back(raw.detach());
        Ok(())
    }

    /// The next packet that isn't held.
    async fn next_arrival(&mut self) -> Result<Option<RawPacket>> {
        loop {
            // A batch can have thousands of packets, and other tasks must not wait for them all.
            tokio::task::coop::consume_budget().await;
            match self.unread.packets.next() {
                Some(Ok(raw)) => return Ok(Some(raw)),
                Some(Err(error)) => self.skip(error),
                None if self.refill().await? => {}
                None => return Ok(None),
            }
        }
    }

    /// Reads messages until one has packets, and tells whether one did.
    async fn refill(&mut self) -> Result<bool> {
        while let Some(message) = self.sender.pipe().receive().await? {
            let packets = self.open(&message);
            self.unread.packets =
                packets.map_err(|fault| self.sender.fail(DisconnectReason::BadPacket, fault))?;
            if self.unread.packets.len() > 0 {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn open(&mut self, message: &[u8]) -> Result<Packets> {
        let packets = self.reader.read(message)?;
        self.rate.charge(packets.bytes_left().max(message.len()) + OVERHEAD)?;
        Ok(packets)
    }

    /// Warns only once, so that a peer cannot fill the log.
    fn skip(&mut self, error: impl Display) {
        if mem::replace(&mut self.has_warned, true) {
            tracing::debug!("skipped a packet: {error}");
        } else {
            tracing::warn!("skipped a packet: {error}");
        }
    }
}

impl Drop for Receiver {
    fn drop(&mut self) {
        self.sender.pipe().stop_receiving();
    }
}

impl fmt::Debug for Receiver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Receiver").field("version", &self.codec().version()).finish_non_exhaustive()
    }
}

/// The packets of one batch, undecoded. A bad one is an error in its place, and the others still follow.
///
/// The first batch after a spawn also has the packets that came during it. A clone shares the packets' bytes.
#[derive(Clone, Default)]
pub struct Batch {
    pub(super) held: VecDeque<RawPacket>,
    held_bytes: usize,
    pub(super) packets: Packets,
}

impl Batch {
    fn take_held(&mut self, index: usize) -> Option<RawPacket> {
        self.held.remove(index).inspect(|raw| self.held_bytes -= cost(raw))
    }
}

fn cost(held: &RawPacket) -> usize {
    held.body().len() + OVERHEAD
}

impl Iterator for Batch {
    type Item = Result<RawPacket, PacketError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.take_held(0).map(Ok).or_else(|| self.packets.next())
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = self.held.len() + self.packets.len();
        (len, Some(len))
    }
}

impl ExactSizeIterator for Batch {}
impl FusedIterator for Batch {}

impl fmt::Debug for Batch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Batch").field("left", &self.len()).finish_non_exhaustive()
    }
}
