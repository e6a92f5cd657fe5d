//! The reading half of a connection.

use std::{fmt, mem};

use bedrock_packets::batch::{BatchReader, Packets};
use bedrock_packets::connection::{Disconnect, DisconnectReason};
use bedrock_packets::{Codec, MalformedPacket, Packet, PacketType, RawPacket};

use super::batch::Item;
use super::pipe::Reading;
use super::queue::Queued;
use super::rate::Rate;
use super::{Batch, Sender};
use crate::limits::OVERHEAD;
use crate::task::Compiled;
use crate::{Error, Limit, Limits, Result};

/// The reading half of a [`Connection`](crate::Connection). Both ways to receive are safe to cancel: a call that is
/// dropped has taken nothing.
pub struct Receiver {
    /// `None` once nothing more will be read.
    reading: Option<Reading>,
    /// To tell the peer why it is dropped.
    pub(super) sender: Sender,
    pub(crate) limits: Limits,
    codec: Codec,
    reader: BatchReader,
    rate: Rate,
    unread: Batch,
    has_disconnected: bool,
}

impl Receiver {
    pub(super) fn new(
        sender: Sender,
        reading: Reading,
        reader: BatchReader,
        packets: Packets,
        limits: Limits,
    ) -> Self {
        let mut receiver = Self {
            reading: Some(reading),
            codec: *sender.codec(),
            sender,
            limits,
            reader,
            rate: Rate::new(limits.inflate_rate),
            unread: Batch::default(),
            has_disconnected: false,
        };
        receiver.take_in(packets);
        receiver
    }

    /// The codec that packets are decoded with. It has the agreed version.
    #[must_use]
    pub fn codec(&self) -> &Codec {
        &self.codec
    }

    /// Changes how packets are decoded from now on, as to make the codec [strict](Codec::with_strict) or give it other
    /// limits. The version stays the agreed one.
    pub fn set_codec(&mut self, codec: Codec) {
        self.codec = codec.with_version(self.codec.version());
    }

    /// The next packet, or `None` once the connection has ended and all are read. A peer that gives a reason does so in
    /// a `Disconnect`, which is its last packet.
    ///
    /// A packet that doesn't decode comes as [`Packet::Malformed`] and ends nothing, since real clients send some.
    ///
    /// # Errors
    ///
    /// If the connection ended for a fault, such as a bad batch or an exceeded bound.
    pub async fn receive(&mut self) -> Result<Option<Packet>> {
        let item = match self.unread.take_held(0) {
            None => self.next_arrival().await?,
            held => held,
        };
        Ok(item.map(|item| decode(&self.codec, item)))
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
            match self.next_arrival().await?.ok_or_else(Error::closed)? {
                Ok(raw) if ids.contains(&raw.id()) => return Ok(raw),
                Ok(raw)
                    if raw.id() == Disconnect::ID
                        && self.has_disconnected
                        && self.unread.packets.len() == 0 =>
                {
                    return Err(Error::disconnected(self.sender.codec().decode_raw_as(&raw)?));
                }
                Ok(raw) => self.hold(&raw)?,
                Err(error) => self.hold_item(Err(error.detach()))?,
            }
        }
    }

    /// Takes back the first held packet that has this id.
    pub(crate) fn reclaim(&mut self, id: u16) -> Option<RawPacket> {
        let index = self.unread.held.iter().position(|item| item.as_ref().is_ok_and(|raw| raw.id() == id))?;
        self.unread.take_held(index)?.ok()
    }

    /// The held packets, from the one with this index on. They stay held.
    pub(crate) fn held_from(&self, index: usize) -> impl Iterator<Item = Packet> {
        self.unread.held.iter().skip(index).map(|item| decode(&self.codec, item.clone()))
    }

    /// Whether the next packet is yet to be taken from the transport.
    pub(crate) fn is_between_batches(&self) -> bool {
        self.unread.len() == 0
    }

    /// Keeps a packet for the program to receive.
    pub(crate) fn hold(&mut self, raw: &RawPacket) -> Result<()> {
        // Detached, since it would keep a whole batch alive that nobody counts.
        self.hold_item(Ok(raw.detach()))
    }

    fn hold_item(&mut self, item: Item) -> Result<()> {
        let (bytes, limit) = (self.unread.held_bytes, self.limits.receive_queue);
        if bytes > limit {
            let message = format_args!("{bytes} unread bytes exceed the receive queue limit of {limit}");
            return Err(Error::exceeded(Limit::ReceiveQueue, message));
        }
        self.unread.hold(item);
        Ok(())
    }

    /// The next packet that isn't held.
    async fn next_arrival(&mut self) -> Result<Option<Item>> {
        // A batch can have thousands of packets, and other tasks must not wait for them all.
        tokio::task::coop::consume_budget().await;
        let has_more = self.unread.packets.len() > 0 || self.refill().await?;
        Ok(self.unread.packets.next().filter(|_| has_more))
    }

    /// Reads messages until one has packets, and tells whether one did.
    fn refill(&mut self) -> Compiled<'_, Result<bool>> {
        Box::pin(async {
            let outcome = self.read_message().await;
            if !matches!(outcome, Ok(true)) {
                self.reading = None;
            }
            outcome
        })
    }

    async fn read_message(&mut self) -> Result<bool> {
        while !self.has_disconnected
            && let Some(arrival) = self.sender.pipe().receive().await?
        {
            let packets =
                self.open(&arrival).map_err(|fault| self.sender.fail(DisconnectReason::BadPacket, fault))?;
            self.take_in(packets);
            if self.unread.packets.len() > 0 {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn open(&mut self, arrival: &Queued) -> Result<Packets> {
        let packets = self.reader.read(&arrival.message)?;
        self.rate.charge(packets.bytes_left().max(arrival.message.len()) + OVERHEAD, arrival)?;
        if let Some(probe) = self.sender.pipe().probe() {
            probe.received(self.codec.version(), packets.clone());
        }
        Ok(packets)
    }

    fn take_in(&mut self, mut packets: Packets) {
        if packets.end_at_disconnect().is_some() {
            self.has_disconnected = true;
            self.sender.let_go();
        }
        self.unread.packets = packets;
    }
}

/// What doesn't decode is a [`Packet::Malformed`].
pub(crate) fn decode(codec: &Codec, item: Item) -> Packet {
    match item {
        Ok(raw) => codec.decode_raw(&raw).unwrap_or_else(|error| MalformedPacket::of(&raw, error).into()),
        Err(error) => MalformedPacket::from(error).into(),
    }
}

impl Drop for Receiver {
    /// A tap sees the batches that arrived and were never read too, since they may hold the peer's last words.
    fn drop(&mut self) {
        while self.sender.pipe().probe().is_some()
            && let Some(arrival) = self.sender.pipe().try_receive()
            && self.open(&arrival).is_ok()
        {}
    }
}

impl fmt::Debug for Receiver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Receiver").field("version", &self.codec.version()).finish_non_exhaustive()
    }
}
