//! Packets for many connections, encoded and compressed once.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::fmt;
use std::sync::{Arc, Mutex};

use bedrock_packets::batch::{BatchWriter, Compression, Packets, SharedBatch, Transport};
use bedrock_packets::{Codec, EncodePacket, Packet, Version};

use super::sender::is_full;
use crate::Result;
use crate::task::lock;

/// A batch smaller than this gains nothing from compression.
const THRESHOLD: u16 = 256;

/// Packets to send to many players with [`Sender::send_shared`](crate::Sender::send_shared). They are encoded, checked
/// and compressed once for each version and kind of compression among those players.
///
/// ```
/// use bedrock_net::{Broadcast, Sender};
/// use bedrock_packets::text::Text;
///
/// fn announce(players: &[Sender], message: &str) {
///     let broadcast = Broadcast::new([Text::system(message)]);
///     for player in players {
///         if let Err(error) = player.send_shared(&broadcast) {
///             eprintln!("{error}");
///         }
///     }
/// }
/// ```
#[derive(Debug)]
pub struct Broadcast<P = Packet> {
    pub(super) packets: Vec<P>,
    pub(super) encodings: Encodings,
}

impl<P: EncodePacket> Broadcast<P> {
    /// A broadcast of these packets, in their order. To mix types, make each a [`Packet`].
    #[must_use]
    pub fn new(packets: impl IntoIterator<Item = P>) -> Self {
        Self { packets: packets.into_iter().collect(), encodings: Encodings::default() }
    }
}

/// The batches that some packets have been made into, for each kind of connection.
#[derive(Default)]
pub(crate) struct Encodings {
    level: Option<u8>,
    known: Mutex<HashMap<Kind, Result<Arc<[Encoded]>>>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Kind {
    pub(super) version: Version,
    pub(super) compression: Compression,
    pub(super) is_checked: bool,
}

pub(super) struct Encoded {
    pub(super) batch: SharedBatch,
    /// For taps.
    pub(super) packets: Packets,
}

impl Encodings {
    /// For packets that are sent so often that they are worth more effort than usual.
    pub(crate) fn thorough() -> Self {
        Self { level: Some(6), ..Self::default() }
    }

    /// The packets must be the same in every call. Others who need the batches while they are being made wait for them.
    pub(super) fn get<'a, P: EncodePacket + ?Sized + 'a>(
        &self,
        kind: Kind,
        codec: &Codec,
        packets: impl IntoIterator<Item = &'a P>,
    ) -> Result<Arc<[Encoded]>> {
        match lock(&self.known).entry(kind) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(place) => place.insert(self.encode(kind.compression, codec, packets)).clone(),
        }
    }

    fn encode<'a, P: EncodePacket + ?Sized + 'a>(
        &self,
        compression: Compression,
        codec: &Codec,
        packets: impl IntoIterator<Item = &'a P>,
    ) -> Result<Arc<[Encoded]>> {
        let (mut writer, mut batches) = (BatchWriter::new(Transport::NetherNet), Vec::new());
        writer.enable_compression(compression, THRESHOLD);
        if let Some(level) = self.level {
            writer.set_compression_level(level);
        }
        let mut packets = packets.into_iter().peekable();
        while let Some(packet) = packets.next() {
            writer.push(codec, packet)?;
            if is_full(&writer) || packets.peek().is_none() {
                let packets = writer.pending();
                batches.extend(writer.flush_shared().map(|batch| Encoded { batch, packets }));
            }
        }
        Ok(batches.into())
    }
}

impl fmt::Debug for Encodings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Encodings").finish_non_exhaustive()
    }
}
