//! A packet that didn't decode.

use bytes::Bytes;
use wire_core::Error;

use super::raw::RawPacket;
use crate::types::secret::debug_without_secrets;

/// A packet that didn't decode, with its bytes and the reason. A connection gives it as
/// [`Packet::Malformed`](crate::Packet::Malformed), so that no packet goes unseen. It is encoded as those bytes.
///
/// `Debug` shows only their number, since they may hold a token.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct MalformedPacket {
    /// The packet, header first. It may be empty.
    pub bytes: Bytes,
    /// Why it didn't decode.
    pub error: Error,
}

impl MalformedPacket {
    /// A raw packet whose body didn't decode. Its bytes are copied.
    #[must_use]
    pub fn of(packet: &RawPacket, error: Error) -> Self {
        Self { bytes: [&*packet.header.encoded(), packet.body()].concat().into(), error }
    }

    /// The id in the header, unless that is malformed too.
    #[must_use]
    pub fn id(&self) -> Option<u16> {
        RawPacket::from_bytes(self.bytes.clone()).ok().map(|raw| raw.id())
    }
}

debug_without_secrets!(MalformedPacket { bytes: hidden, error });
