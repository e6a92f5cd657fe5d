//! Batches: what lies between a transport's messages and packets.
//!
//! One message holds one batch: packets, each behind its length, compressed together and then encrypted. A
//! [`BatchReader`] and a [`BatchWriter`] each keep the state of one direction, so they can live in different tasks.
//!
//! ```
//! use bedrock_packets::batch::{BatchReader, BatchWriter, Compression, Key, Transport};
//! use bedrock_packets::{Codec, RawPacket, Version};
//!
//! let key = Key::from_bytes([7; 32]);
//! let mut writer = BatchWriter::new(Transport::RakNet);
//! writer.enable_compression(Compression::Deflate, 256);
//! writer.enable_encryption(&key);
//! let mut reader = BatchReader::client(Transport::RakNet);
//! reader.enable_compression();
//! reader.enable_encryption(&key);
//!
//! writer.push(&Codec::server(Version::V2207), &RawPacket::new(10, vec![0]))?;
//! if let Some(message) = writer.flush() {
//!     for packet in reader.read(message)? {
//!         assert_eq!(packet?.id(), 10);
//!     }
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The `login` feature agrees on the compression and the key, and hands over both halves ready for use.

mod buffer;
mod cipher;
mod compress;
mod decompress;
mod deflate;
mod error;
mod limits;
mod packets;
mod probe;
mod reader;
mod shared;
mod writer;

pub use cipher::Key;
pub use compress::Compression;
pub use error::{BatchError, BatchErrorKind, PacketError};
pub use limits::BatchLimits;
pub use packets::{DecodedPackets, Packets};
pub use reader::BatchReader;
pub use writer::{BatchWriter, SharedBatch};

/// The first byte of a batch on RakNet.
const PREFIX: u8 = 0xfe;

/// What carries the batches. It must deliver whole messages, reliably and in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Transport {
    /// Each batch starts with `fe`, and a login turns on encryption.
    RakNet,
    /// Batches have no `fe`, and a login leaves encryption to the transport.
    NetherNet,
}

impl Transport {
    fn prefix(self) -> &'static [u8] {
        match self {
            Self::RakNet => &[PREFIX],
            Self::NetherNet => &[],
        }
    }
}

/// Splits one unencrypted batch that has a compression marker, with or without `fe` before it.
///
/// ```
/// use bedrock_packets::batch::{self, BatchLimits};
///
/// let mut packets = batch::split(&[0xfe, 0x00, 0x63, 0xe2, 0x62, 0x00, 0x00], BatchLimits::client())?;
/// assert_eq!(packets.next().transpose()?.map(|packet| packet.id()), Some(10));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// As for [`BatchReader::read`].
pub fn split(message: &[u8], limits: BatchLimits) -> Result<Packets, BatchError> {
    let transport = if message.first() == Some(&PREFIX) { Transport::RakNet } else { Transport::NetherNet };
    let mut reader = BatchReader::new(transport, limits);
    reader.enable_compression();
    reader.read(message)
}
