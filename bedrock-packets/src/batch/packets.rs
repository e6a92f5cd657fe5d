//! The packets of one batch, split off as they are asked for.

use std::fmt;
use std::iter::FusedIterator;
use std::ops::Range;

use bytes::Bytes;
use wire_core::encoding::VarUint;
use wire_core::{Config, Reader};

use super::{BatchError, BatchErrorKind, PacketError};
use crate::{Codec, Packet, RawPacket};

/// The packets of one batch, undecoded. A bad one is an error in its place, and the others still follow.
///
/// They share the batch's buffer, as do long strings and blobs decoded from them: whatever is kept holds on to
/// all of it.
#[derive(Clone, Default)]
pub struct Packets {
    data: Bytes,
    position: usize,
    indices: Range<usize>,
}

impl Packets {
    /// Counts the packets, so that a batch with too many is refused before any is acted on.
    pub(super) fn new(data: Bytes, limit: usize) -> Result<Self, BatchError> {
        let (mut position, mut count) = (0, 0);
        while position < data.len() {
            position = locate(&data, position).map_or(data.len(), |packet| packet.end);
            count += 1;
        }
        if count > limit {
            let message = format_args!("{count} packets in a batch exceed the packet limit of {limit}");
            return Err(BatchError::new(BatchErrorKind::LimitExceeded, message));
        }
        Ok(Self { data, position: 0, indices: 0..count })
    }

    /// Decodes each packet in its turn. This drops the sub-client fields of split screen.
    #[inline]
    #[must_use]
    pub fn decode(self, codec: &Codec) -> DecodedPackets {
        DecodedPackets { packets: self, codec: *codec }
    }

    /// Hands the next packet's header and body to `read`.
    #[inline]
    fn next_with<T>(
        &mut self,
        read: impl FnOnce(Bytes) -> wire_core::Result<T>,
    ) -> Option<Result<T, PacketError>> {
        let index = self.indices.next()?;
        Some(match locate(&self.data, self.position) {
            Ok(packet) => {
                self.position = packet.end;
                read(self.data.slice(packet.clone()))
                    .map_err(|error| PacketError::new(index, self.data.slice(packet), error))
            }
            Err(error) => Err(PacketError::new(index, self.data.slice(self.position..), error)),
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

    match data.get(position..).unwrap_or_default() {
        [len @ ..0x80, after @ ..] if usize::from(*len) <= after.len() => {
            Ok(position + 1..position + 1 + usize::from(*len))
        }
        rest => locate_long(rest, position),
    }
}

impl Iterator for Packets {
    type Item = Result<RawPacket, PacketError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.next_with(RawPacket::from_bytes)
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
        self.packets.next_with(|bytes| self.codec.decode(&bytes))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.packets.size_hint()
    }
}

impl ExactSizeIterator for DecodedPackets {}
impl FusedIterator for DecodedPackets {}
