//! The packets of one batch, split off as they are asked for.

use std::fmt;
use std::iter::{self, FusedIterator};
use std::mem;
use std::ops::Range;

use bytes::Bytes;
use wire_core::encoding::VarUint;
use wire_core::{Config, Reader};

use super::{BatchError, BatchErrorKind, BatchLimits, Compression, PacketError};
use crate::connection::Disconnect;
use crate::protocol::header::Header;
use crate::protocol::raw::HeapShare;
use crate::types::varint;
use crate::{Codec, Packet, PacketType, RawPacket};

/// The packets of one batch, undecoded. A bad one is an error in its place, and the others still follow.
///
/// They share the batch's buffer, as do long strings and blobs decoded from them: whatever is kept holds on to
/// all of it, unless it is detached with [`RawPacket::detach`] or [`Codec::detach`]. The iterator itself lets go of
/// the buffer with its last packet.
#[derive(Clone, Default)]
pub struct Packets {
    data: Bytes,
    position: usize,
    indices: Range<usize>,
    heap: HeapShares,
    /// Where the packets end, or where one starts whose length is malformed.
    framed_len: usize,
    /// How `data` came, if that was compressed and all of it is framed.
    compressed: Option<(Compression, Bytes)>,
}

/// How [`BatchLimits::heap`] is shared among the packets of one batch.
#[derive(Clone, Copy, Default)]
struct HeapShares {
    for_each_packet: u64,
    for_256_bytes: u64,
}

impl HeapShares {
    fn new(heap: usize, packets: usize, bytes: usize) -> Self {
        if packets < 2 {
            return Self { for_each_packet: u64::MAX, for_256_bytes: 0 };
        }
        let half = heap as u64 / 2;
        Self {
            for_each_packet: half / packets as u64,
            for_256_bytes: half.saturating_mul(256) / bytes as u64,
        }
    }

    #[inline]
    fn of(self, len: usize) -> HeapShare {
        // `len` is at most the size of the batch, so nothing overflows.
        HeapShare::new(self.for_each_packet + self.for_256_bytes * len as u64 / 256)
    }
}

impl Packets {
    /// Counts the packets, so that a batch with too many is refused before any is acted on.
    pub(super) fn new(
        data: Bytes,
        compressed: Option<(Compression, Bytes)>,
        limits: BatchLimits,
    ) -> Result<Self, BatchError> {
        let (mut position, mut framed_len, mut count, limit) = (0, 0, 0, limits.packets());
        while position < data.len() && count <= limit {
            (position, framed_len) =
                locate(&data, position).map_or((data.len(), position), |packet| (packet.end, packet.end));
            count += 1;
        }
        if count > limit {
            let more = if position < data.len() { " or more" } else { "" };
            let message = format_args!("{count} packets{more} in a batch exceed the packet limit of {limit}");
            return Err(BatchError::new(BatchErrorKind::LimitExceeded, message));
        }
        if count == 0 {
            return Ok(Self::default());
        }
        let heap = HeapShares::new(limits.heap(), count, data.len());
        let compressed = compressed.filter(|_| framed_len == data.len());
        Ok(Self { data, position: 0, indices: 0..count, heap, framed_len, compressed })
    }

    /// The size of the packets that are left, decompressed and with their lengths.
    #[must_use]
    pub fn bytes_left(&self) -> usize {
        self.data.len().saturating_sub(self.position)
    }

    /// Decodes each packet in its turn. This drops the sub-client fields of split screen.
    #[inline]
    #[must_use]
    pub fn decode(self, codec: &Codec) -> DecodedPackets {
        DecodedPackets { packets: self, codec: *codec }
    }

    /// The bytes of each packet, header first, whether or not that is well formed.
    pub fn into_bytes(mut self) -> impl Iterator<Item = Bytes> {
        iter::from_fn(move || {
            Some(self.next_bytes()?.map_or_else(|bad| bad.bytes().clone(), |(_, bytes, _)| bytes))
        })
    }

    /// Finds the first `Disconnect` that ends the whole connection, and drops the packets after it. One for a second
    /// player of a split screen ends only that player's part.
    pub fn end_at_disconnect(&mut self) -> Option<RawPacket> {
        let mut position = self.position;
        for index in self.indices.clone() {
            let packet = locate(&self.data, position).ok()?;
            position = packet.end;
            // The header of such a packet is its bare id. Most others can be told from it by their first byte.
            let first = self.data.get(packet.start).map(|byte| u16::from(byte & 0x7f));
            if first == Some(Disconnect::ID)
                && let Ok(raw) = RawPacket::from_bytes(self.data.slice(packet))
                && raw.header == Header::new(Disconnect::ID)
            {
                if position < self.data.len() {
                    self.data.truncate(position);
                    (self.indices.end, self.framed_len, self.compressed) = (index + 1, position, None);
                }
                return Some(raw);
            }
        }
        None
    }

    /// Packets that we have framed ourselves.
    pub(super) fn from_framed(data: Bytes, count: usize) -> Self {
        let heap = HeapShares::new(0, 0, 0);
        Self { framed_len: data.len(), data, position: 0, indices: 0..count, heap, compressed: None }
    }

    /// The packets that are left and have a length that can be read: their bytes, and their number.
    pub(super) fn framed(&self) -> (&[u8], usize) {
        let bytes = self.data.get(self.position..self.framed_len).unwrap_or_default();
        (bytes, self.len() - usize::from(bytes.len() < self.bytes_left()))
    }

    /// The batch as it came, if it was compressed and no packet has been taken.
    pub(super) fn into_compressed(self) -> Option<(Compression, Bytes)> {
        self.compressed
    }

    /// The next packet's index, its header and body, and its share of the heap.
    #[inline]
    fn next_bytes(&mut self) -> Option<Result<(usize, Bytes, HeapShare), PacketError>> {
        Some(self.next_range()?.map(|(index, packet)| {
            let (share, bytes) = (self.heap.of(packet.len()), self.data.slice(packet));
            if self.indices.is_empty() {
                self.data = Bytes::new();
            }
            (index, bytes, share)
        }))
    }

    /// The next packet's index, and where its header and body lie.
    #[inline]
    fn next_range(&mut self) -> Option<Result<(usize, Range<usize>), PacketError>> {
        let index = self.indices.next()?;
        self.compressed = None;
        Some(match locate(&self.data, self.position) {
            Ok(packet) => {
                self.position = packet.end;
                Ok((index, packet))
            }
            // The rest of the batch was counted as this one packet.
            Err(error) => {
                Err(PacketError::new(index, mem::take(&mut self.data).slice(self.position..), error))
            }
        })
    }
}

/// Reads the length at `position`, and finds the packet behind it.
#[inline]
fn locate(data: &[u8], position: usize) -> wire_core::Result<Range<usize>> {
    #[inline(never)]
    fn locate_long(rest: &[u8], position: usize) -> wire_core::Result<Range<usize>> {
        let mut reader = Reader::new(rest, &Config::new());
        let packet = reader.read_as::<VarUint, u32>().and_then(|len| reader.read_bytes(len as usize));
        let len = packet.map_err(|error| error.within("Packet.length"))?.len();
        let end = position + reader.position();
        Ok(end - len..end)
    }

    #[expect(clippy::indexing_slicing, reason = "a position is 0 or the end of a packet in `data`")]
    let rest = &data[position..];
    match varint::take_short(rest) {
        Some((len, after)) if len <= after.len() => {
            let start = data.len() - after.len();
            Ok(start..start + len)
        }
        _ => locate_long(rest, position),
    }
}

impl Iterator for Packets {
    type Item = Result<RawPacket, PacketError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        Some(self.next_bytes()?.and_then(|(index, bytes, share)| {
            RawPacket::split(bytes, share).map_err(|(bytes, error)| PacketError::new(index, bytes, error))
        }))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.indices.size_hint()
    }
}

impl ExactSizeIterator for Packets {}
impl FusedIterator for Packets {}

impl fmt::Debug for Packets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Packets").field("left", &self.len()).finish_non_exhaustive()
    }
}

/// The packets of one batch, each decoded in its turn. See [`Packets::decode`].
#[derive(Clone, Debug)]
pub struct DecodedPackets {
    packets: Packets,
    codec: Codec,
}

impl Iterator for DecodedPackets {
    type Item = Result<Packet, PacketError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let (index, packet) = match self.packets.next_range()? {
            Ok(next) => next,
            Err(error) => return Some(Err(error)),
        };
        let Packets { data, indices, heap, .. } = &mut self.packets;
        // The last packet takes the buffer with it.
        let last;
        let data = if (*indices).is_empty() {
            last = mem::take(data);
            &last
        } else {
            &*data
        };
        // Matching in place, where `map_err` would move the packet once more.
        match self.codec.decode_within(data, packet.clone(), heap.of(packet.len())) {
            Ok(packet) => Some(Ok(packet)),
            Err(error) => Some(Err(PacketError::new(index, data.slice(packet), error))),
        }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.packets.size_hint()
    }
}

impl ExactSizeIterator for DecodedPackets {}
impl FusedIterator for DecodedPackets {}
