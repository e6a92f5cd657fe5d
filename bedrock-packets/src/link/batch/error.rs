//! The failure of a whole batch, and that of one packet in it.

use std::fmt::{self, Display};

use bytes::Bytes;
use wire_core::Error;

use crate::MalformedPacket;

/// Why a whole batch was refused. The message includes the cause, such as the decompressor's own error.
#[derive(Clone, PartialEq, Eq)]
pub struct BatchError {
    kind: BatchErrorKind,
    message: Box<str>,
}

/// The class of a [`BatchError`]. The message has the particulars.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BatchErrorKind {
    /// The `fe`, the marker or the checksum is missing.
    Malformed,
    /// The marker names no known compression, or one that cannot be used yet.
    UnsupportedCompression,
    /// The data doesn't decompress.
    Corrupt,
    /// One of the [`BatchLimits`](super::BatchLimits) is exceeded.
    LimitExceeded,
    /// The batch was altered, replayed, reordered or encrypted with another key.
    BadChecksum,
    /// An earlier encrypted batch failed, so no later one can be trusted.
    Poisoned,
}

impl BatchError {
    #[cold]
    pub(super) fn new(kind: BatchErrorKind, message: impl Display) -> Self {
        Self { kind, message: message.to_string().into() }
    }

    /// `seen` is the size, or as much as is known of it.
    #[cold]
    pub(super) fn too_large(seen: impl Display, limit: usize) -> Self {
        let message = format_args!("a batch of {seen} bytes exceeds the size limit of {limit}");
        Self::new(BatchErrorKind::LimitExceeded, message)
    }

    /// The class of the error.
    #[must_use]
    pub fn kind(&self) -> BatchErrorKind {
        self.kind
    }
}

impl Display for BatchError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl fmt::Debug for BatchError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}({self})", self.kind)
    }
}

impl std::error::Error for BatchError {}

/// One bad packet in a batch, with its bytes. The batch and the connection carry on.
#[derive(Clone, PartialEq, Eq)]
pub struct PacketError(Box<Details>);

#[derive(Clone, PartialEq, Eq)]
struct Details {
    index: usize,
    bytes: Bytes,
    error: Error,
}

impl PacketError {
    #[cold]
    pub(super) fn new(index: usize, bytes: Bytes, error: Error) -> Self {
        Self(Box::new(Details { index, bytes, error }))
    }

    /// The packet's place in its batch, from 0.
    #[must_use]
    pub fn index(&self) -> usize {
        self.0.index
    }

    /// The packet's header and body. If its length is what is wrong, that length and the rest of the batch.
    #[must_use]
    pub fn bytes(&self) -> &Bytes {
        &self.0.bytes
    }

    /// What is wrong. Its offset counts from the start of [`bytes`](Self::bytes).
    #[must_use]
    pub fn error(&self) -> &Error {
        &self.0.error
    }

    /// The same error with a copy of its bytes, so that it keeps no batch alive.
    #[must_use]
    pub fn detach(mut self) -> Self {
        self.0.bytes = Bytes::copy_from_slice(&self.0.bytes);
        self
    }
}

impl From<PacketError> for MalformedPacket {
    fn from(error: PacketError) -> Self {
        Self { bytes: error.0.bytes, error: error.0.error }
    }
}

impl Display for PacketError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "packet {} of the batch: {}", self.0.index, self.0.error)
    }
}

/// Leaves the bytes out: they may be megabytes long, or hold a token.
impl fmt::Debug for PacketError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}({self})", self.0.error.kind())
    }
}

impl std::error::Error for PacketError {}
