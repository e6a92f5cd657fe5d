//! Files of packets, each with its time, its connection, its direction and its version.
//!
//! A [`Recorder`] writes one, and a [`Recording`] reads it back, one [`Record`] at a time. An [`Ending`] tells who
//! closed a connection, and why. A file that a crash cut short still gives all its whole records.
//! `bedrock-inspect decode` reads them too.
//!
//! ```
//! use bedrock_packets::recording::{Record, Recorder, Recording};
//! use bedrock_packets::{Codec, Direction, Version};
//!
//! let mut file = Vec::new();
//! Recorder::new(&mut file)?.write(&Record::new(Direction::Clientbound, Version::V2225, vec![0x0a, 0x54]))?;
//!
//! for record in Recording::new(file.as_slice()) {
//!     let record = record?;
//!     assert_eq!(Codec::client(record.version).decode(&record.bytes)?.name(), "SetTime");
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod connections;
mod error;
mod format;
mod read;
mod tokens;
mod write;

use std::fmt;
use std::time::SystemTime;

use bytes::Bytes;
pub use error::{RecordingError, RecordingErrorKind};
pub use format::MAGIC;
pub use read::Recording;
use wire_core::Result;
pub use write::Recorder;

use crate::{Codec, Direction, RawPacket, Version};

/// One packet of a recording. `Debug` shows only its size, since it may hold a token.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// When the packet was sent or received.
    pub time: SystemTime,
    /// Tells the connections of one file apart. [`Recorder::next_connection`] gives such numbers. It is 0 in format 1.
    pub connection: u64,
    /// Which way it went, or `Both` if that isn't known.
    pub direction: Direction,
    /// The version that the connection spoke.
    pub version: Version,
    /// The packet, header first. It may be malformed or empty, and may have up to 64 MiB.
    pub bytes: Bytes,
    /// Whether [tokens were taken out](Recorder::with_tokens), so that the bytes aren't those that were sent.
    pub is_redacted: bool,
}

impl Record {
    /// A record of these bytes, with the time now and the connection 0.
    #[must_use]
    pub fn new(direction: Direction, version: Version, bytes: impl Into<Bytes>) -> Self {
        Self {
            time: SystemTime::now(),
            connection: 0,
            direction,
            version,
            bytes: bytes.into(),
            is_redacted: false,
        }
    }

    /// A record of this packet, with the time now. A header that came as a padded varint is written without padding.
    ///
    /// # Errors
    ///
    /// If the packet's id is above 1023. That of a packet that was received never is.
    pub fn from_raw(direction: Direction, version: Version, packet: &RawPacket) -> Result<Self> {
        Ok(Self::new(direction, version, Codec::client(version).to_bytes(packet)?))
    }

    /// Sets the number of the connection.
    #[must_use]
    pub fn with_connection(self, connection: u64) -> Self {
        Self { connection, ..self }
    }

    /// Splits the packet into its header and its body, without copying.
    ///
    /// # Errors
    ///
    /// If the header is missing or malformed.
    pub fn to_raw(&self) -> Result<RawPacket> {
        RawPacket::from_bytes(self.bytes.clone())
    }
}

impl fmt::Debug for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Record")
            .field("time", &self.time)
            .field("connection", &self.connection)
            .field("direction", &self.direction)
            .field("version", &self.version)
            .field("bytes", &format_args!("<{} bytes>", self.bytes.len()))
            .field("is_redacted", &self.is_redacted)
            .finish()
    }
}

/// The end of a connection: who closed it, and why.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ending {
    /// When the connection ended.
    pub time: SystemTime,
    /// The number that the connection's records have.
    pub connection: u64,
    /// Who closed: `Serverbound` for the client, `Clientbound` for the server, and `Both` for neither, as when the link
    /// fails.
    pub direction: Direction,
    /// Why it ended, in words. It may be empty, and may be a peer's own text.
    pub reason: String,
}

impl Ending {
    /// An ending with the time now and the connection 0.
    #[must_use]
    pub fn new(direction: Direction, reason: impl Into<String>) -> Self {
        Self { time: SystemTime::now(), connection: 0, direction, reason: reason.into() }
    }

    /// Sets the number of the connection.
    #[must_use]
    pub fn with_connection(self, connection: u64) -> Self {
        Self { connection, ..self }
    }
}

/// What [`Recording::entries`] gives.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Entry {
    /// A packet.
    Packet(Record),
    /// The end of a connection.
    Ending(Ending),
}
