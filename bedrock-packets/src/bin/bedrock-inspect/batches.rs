//! Batches whose place in their connection isn't known.

use bedrock_packets::PacketInfo;
use bedrock_packets::batch::{
    self, BatchError, BatchErrorKind, BatchLimits, BatchReader, Packets, Transport,
};

/// The first batch in each direction has no compression marker. Bytes count as one if they split into known packets.
pub(crate) fn split(bytes: &[u8]) -> Result<Packets, BatchError> {
    let transport = if bytes.starts_with(&[0xfe]) { Transport::RakNet } else { Transport::NetherNet };
    let unmarked = || BatchReader::new(transport, BatchLimits::client()).read(bytes);
    let are_known =
        |mut packets: Packets| packets.all(|it| it.is_ok_and(|it| PacketInfo::by_id(it.id()).is_some()));
    batch::split(bytes, BatchLimits::client()).or_else(|error| match error.kind() {
        BatchErrorKind::UnsupportedCompression if unmarked().is_ok_and(are_known) => unmarked(),
        _ => Err(error),
    })
}

/// Whether `fe` is followed by a marker, or by the length and the header of a connection's first packet.
pub(crate) fn looks_like_one(bytes: &[u8]) -> bool {
    matches!(bytes, [0xfe, 0x00 | 0x01 | 0xff, ..] | [0xfe, _, 0xc1 | 0x8f, 0x01, ..])
}
