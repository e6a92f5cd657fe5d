//! A packet whose body is left as bytes.

use std::fmt;

use bytes::Bytes;
use wire_core::{Config, Error, Reader, Result};

use super::header::{Header, SubClient};
use crate::types::secret::hidden;

/// How many bytes of its batch's heap budget a packet may use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct HeapShare(u32);

impl HeapShare {
    /// For a packet that isn't from a batch.
    pub(crate) const UNLIMITED: Self = Self(u32::MAX);

    /// 4 GiB or more count as no limit.
    #[cfg(feature = "batch")]
    #[inline]
    pub(crate) fn new(bytes: u64) -> Self {
        bytes.try_into().map_or(Self::UNLIMITED, Self)
    }

    /// The lesser of the share and `limit`.
    #[inline]
    pub(super) fn within(self, limit: usize) -> usize {
        if self == Self::UNLIMITED { limit } else { limit.min(self.0 as usize) }
    }
}

/// A packet's header and its undecoded body: what a batch yields, and what a proxy forwards.
///
/// [`Codec::decode_raw`](crate::Codec::decode_raw) decodes it, and [`Codec::encode`](crate::Codec::encode) writes
/// it as it is. It alone keeps the two sub-client fields of split screen.
///
/// ```
/// use bedrock_packets::RawPacket;
///
/// let packet = RawPacket::from_bytes(vec![0x81, 0x09, 0x01].into())?;
/// assert_eq!((packet.id(), packet.sender().index(), &packet.body()[..]), (129, 1, &[1][..]));
/// # Ok::<(), bedrock_packets::Error>(())
/// ```
#[derive(Clone)]
pub struct RawPacket {
    pub(crate) header: Header,
    pub(super) heap_share: HeapShare,
    body: Bytes,
}

impl RawPacket {
    /// A packet from and for the primary player. An id above 1023 fails when it is encoded.
    #[inline]
    #[must_use]
    pub fn new(id: u16, body: impl Into<Bytes>) -> Self {
        Self::from_parts(Header::new(id), body.into())
    }

    /// Splits a packet into its header and its body, without copying.
    ///
    /// # Errors
    ///
    /// If the header is missing or malformed.
    #[inline]
    pub fn from_bytes(bytes: Bytes) -> Result<Self> {
        Self::split(bytes, HeapShare::UNLIMITED).map_err(|(_, error)| error)
    }

    /// As `from_bytes`, but an error comes with the bytes.
    #[inline]
    pub(crate) fn split(mut bytes: Bytes, heap_share: HeapShare) -> Result<Self, (Bytes, Error)> {
        let mut reader = Reader::new(&bytes, &Config::new());
        let (header, header_len) = (Header::read(&mut reader), reader.position());
        match header {
            Ok(header) => {
                bytes::Buf::advance(&mut bytes, header_len);
                Ok(Self { header, heap_share, body: bytes })
            }
            Err(error) => Err((bytes, error)),
        }
    }

    #[inline]
    pub(crate) fn from_parts(header: Header, body: Bytes) -> Self {
        Self { header, heap_share: HeapShare::UNLIMITED, body }
    }

    /// A copy that shares no buffer. Use it on a packet that you keep for long, which would keep its whole batch
    /// alive.
    #[must_use]
    pub fn detach(&self) -> Self {
        Self { body: Bytes::copy_from_slice(&self.body), ..*self }
    }

    /// The packet id. Compare it with a type's [`ID`](crate::PacketType::ID).
    #[inline]
    #[must_use]
    pub fn id(&self) -> u16 {
        self.header.id
    }

    /// The split-screen player who sent it.
    #[inline]
    #[must_use]
    pub fn sender(&self) -> SubClient {
        self.header.sender
    }

    /// The split-screen player whom it is for.
    #[inline]
    #[must_use]
    pub fn target(&self) -> SubClient {
        self.header.target
    }

    /// The bytes after the header.
    #[inline]
    #[must_use]
    pub fn body(&self) -> &Bytes {
        &self.body
    }

    /// Sets the split-screen player who sent it.
    #[must_use]
    pub fn with_sender(mut self, sender: SubClient) -> Self {
        self.header.sender = sender;
        self
    }

    /// Sets the split-screen player whom it is for.
    #[must_use]
    pub fn with_target(mut self, target: SubClient) -> Self {
        self.header.target = target;
        self
    }
}

/// Packets are equal if their headers and their bodies are.
impl PartialEq for RawPacket {
    fn eq(&self, other: &Self) -> bool {
        self.header == other.header && self.body == other.body
    }
}

impl Eq for RawPacket {}

/// Shows only the size of the body, which may hold a token.
impl fmt::Debug for RawPacket {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RawPacket").field("header", &self.header).field("body", &hidden(&self.body)).finish()
    }
}
