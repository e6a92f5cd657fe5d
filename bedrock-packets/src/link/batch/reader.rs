//! The reading half of a connection.

use std::fmt;

use bytes::Bytes;

use super::buffer::Recycled;
use super::cipher::Cipher;
use super::decompress::Decompressor;
use super::shared::{self, Slot};
use super::{BatchError, BatchErrorKind, BatchLimits, Compression, Key, Packets, Transport};

/// Turns the messages that one side of a connection receives into packets.
///
/// It starts as a connection does, with no compression marker and no encryption. The readers of a thread share
/// their buffers, which are reused if the packets of one batch are dropped before the next is read.
pub struct BatchReader {
    transport: Transport,
    limits: BatchLimits,
    has_marker: bool,
    cipher: Option<Box<Cipher>>,
    /// The first failure since encryption began.
    failure: Option<BatchError>,
}

#[derive(Default)]
struct Buffers {
    /// Holds a message once it is decrypted.
    plain: Recycled,
    decompressor: Decompressor,
}

impl BatchReader {
    /// For a server, with [`BatchLimits::server`].
    #[must_use]
    pub fn server(transport: Transport) -> Self {
        Self::new(transport, BatchLimits::server())
    }

    /// For a client, with [`BatchLimits::client`].
    #[must_use]
    pub fn client(transport: Transport) -> Self {
        Self::new(transport, BatchLimits::client())
    }

    /// With limits of your own.
    #[must_use]
    pub fn new(transport: Transport, limits: BatchLimits) -> Self {
        Self { transport, limits, has_marker: false, cipher: None, failure: None }
    }

    /// Sets the limits for the batches to come.
    pub fn set_limits(&mut self, limits: BatchLimits) {
        self.limits = limits;
    }

    /// The limits.
    #[must_use]
    pub fn limits(&self) -> BatchLimits {
        self.limits
    }

    /// From now on, as after `NetworkSettings`, each batch has a marker that says how it is compressed.
    pub fn enable_compression(&mut self) {
        self.has_marker = true;
    }

    /// From now on, as after `ServerToClientHandshake`, each batch is encrypted.
    pub fn enable_encryption(&mut self, key: &Key) {
        self.cipher = Some(Cipher::new(key));
    }

    /// Whether batches are encrypted.
    #[must_use]
    pub fn is_encrypted(&self) -> bool {
        self.cipher.is_some()
    }

    /// Decrypts one message, verifies its checksum, and only then decompresses it.
    ///
    /// # Errors
    ///
    /// If the batch is malformed, exceeds a limit or has the wrong checksum. Once encryption is on, every batch
    /// after a failed one fails too: close the connection.
    pub fn read(&mut self, message: &[u8]) -> Result<Packets, BatchError> {
        thread_local!(static BUFFERS: Slot<Buffers> = const { Slot::new(None) });

        if let Some(failure) = &self.failure {
            let message = format_args!("an earlier encrypted batch failed: {failure}");
            return Err(BatchError::new(BatchErrorKind::Poisoned, message));
        }
        let packets = shared::with(&BUFFERS, |buffers| self.open(message, buffers));
        if let (Err(error), Some(_)) = (&packets, &self.cipher) {
            self.failure = Some(error.clone());
        }
        packets
    }

    /// Takes off the prefix, the encryption and the compression.
    fn open(&mut self, message: &[u8], buffers: &mut Buffers) -> Result<Packets, BatchError> {
        let body = message.strip_prefix(self.transport.prefix()).ok_or_else(|| no_prefix(message))?;
        let limit = if self.has_marker { self.limits.size() } else { self.limits.initial_size() };
        // No compressor makes data longer by more than a sixth, so this is refused unread.
        if body.len() > limit.saturating_add(limit / 6).saturating_add(64) {
            return Err(BatchError::too_large(body.len(), limit));
        }
        let decrypted = self.decrypt(body, &mut buffers.plain)?;
        let body = decrypted.as_deref().unwrap_or(body);
        let (compression, data) =
            if self.has_marker { split_marker(body)? } else { (Compression::Stored, body) };
        let decompressed = match compression {
            Compression::Deflate => Some(buffers.decompressor.inflate(data, limit)?),
            Compression::Snappy => Some(buffers.decompressor.unsnap(data, limit)?),
            Compression::Stored if data.len() > limit => {
                return Err(BatchError::too_large(data.len(), limit));
            }
            Compression::Stored => None,
        };
        let data = decrypted.as_ref().map_or_else(|| buffers.plain.copy(data), |plain| plain.slice_ref(data));
        match decompressed {
            Some(packets) => Packets::new(packets, Some((compression, data)), self.limits),
            None => Packets::new(data, None, self.limits),
        }
    }

    fn decrypt(&mut self, body: &[u8], plain: &mut Recycled) -> Result<Option<Bytes>, BatchError> {
        let Some(cipher) = &mut self.cipher else { return Ok(None) };
        let mut buffer = plain.take(body.len());
        let len = cipher.decrypt(body, &mut buffer)?;
        Ok(Some(plain.share(buffer, len)))
    }
}

fn split_marker(body: &[u8]) -> Result<(Compression, &[u8]), BatchError> {
    let Some((&marker, data)) = body.split_first() else {
        return Err(BatchError::new(BatchErrorKind::Malformed, "a batch ends before its compression marker"));
    };
    let compression = Compression::from_marker(marker).ok_or_else(|| {
        let message = format_args!("a batch has the unknown compression marker {marker:#04x}");
        BatchError::new(BatchErrorKind::UnsupportedCompression, message)
    })?;
    Ok((compression, data))
}

#[cold]
fn no_prefix(message: &[u8]) -> BatchError {
    let found = message.first().map_or_else(|| "an empty message".to_owned(), |byte| format!("{byte:#04x}"));
    BatchError::new(BatchErrorKind::Malformed, format_args!("expected 0xfe to start a batch, found {found}"))
}

impl fmt::Debug for BatchReader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BatchReader")
            .field("transport", &self.transport)
            .field("limits", &self.limits)
            .field("compressed", &self.has_marker)
            .field("encrypted", &self.is_encrypted())
            .field("failure", &self.failure)
            .finish_non_exhaustive()
    }
}
