//! The writing half of a connection.

use std::fmt;

use bytes::Bytes;
use wire_core::{Error, ErrorKind};

use super::buffer::KEEP;
use super::cipher::{CHECKSUM_LEN, Cipher};
use super::compress::{MAX_LEVEL, compress};
use super::deflate::DEFAULT_LEVEL;
use super::{BatchError, BatchErrorKind, Compression, Key, Packets, Transport};
use crate::types::varint;
use crate::{Codec, EncodePacket};

/// The room that a writer keeps in each of its two buffers, however small its batches are.
const IDLE_ROOM: usize = 6 << 10;

/// Gathers the packets that one side of a connection sends, and turns them into messages.
///
/// It starts as a connection does, with no compression marker and no encryption. A setting applies from the next
/// [`flush`](Self::flush), also to packets that were pushed before it. Once encryption is on, every message must
/// reach the peer, in the order in which they were made.
pub struct BatchWriter {
    transport: Transport,
    /// `None` while batches have no marker.
    compression: Option<Compression>,
    threshold: u16,
    level: u8,
    cipher: Option<Box<Cipher>>,
    /// The packets so far, each behind its length.
    pending: Vec<u8>,
    pending_packets: usize,
    /// The form in which the packets so far came, while they are one whole batch of another connection.
    forwarded: Option<(Compression, Bytes)>,
    message: Vec<u8>,
}

impl BatchWriter {
    /// A writer for either side.
    #[must_use]
    pub fn new(transport: Transport) -> Self {
        Self {
            transport,
            compression: None,
            threshold: 0,
            level: DEFAULT_LEVEL,
            cipher: None,
            pending: Vec::new(),
            pending_packets: 0,
            forwarded: None,
            message: Vec::new(),
        }
    }

    /// From now on, as after `NetworkSettings`, each batch has a marker. One of at least `threshold` bytes is
    /// compressed if that makes it smaller, unless samples of it look compressed already, as a zipped pack does. As in
    /// `NetworkSettings`, a threshold of 0 compresses nothing.
    pub fn enable_compression(&mut self, compression: Compression, threshold: u16) {
        self.compression = Some(compression);
        self.threshold = threshold;
    }

    /// How large batches are compressed. Writers that agree on it can [`seal`](Self::seal) each other's batches
    /// without surprising a peer.
    #[must_use]
    pub fn compression(&self) -> Compression {
        self.compression.filter(|_| self.threshold != 0).unwrap_or(Compression::Stored)
    }

    /// Sets deflate's effort, from 1 (fastest) to 9 (smallest; anything higher is the same). 0 compresses nothing.
    /// The default is 6, or 1 with the feature `libdeflate`, whose levels reach further.
    pub fn set_compression_level(&mut self, level: u8) {
        self.level = level.min(MAX_LEVEL);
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

    /// Adds a packet, typed or raw, to the next batch.
    ///
    /// # Errors
    ///
    /// As for [`Codec::encode`]. The batch is then as it was, and so it is if the packet's `Encode` panics.
    #[inline]
    pub fn push<P: EncodePacket + ?Sized>(&mut self, codec: &Codec, packet: &P) -> wire_core::Result<()> {
        /// Takes back the length of a packet that wasn't written.
        struct Unfinished<'a> {
            pending: &'a mut Vec<u8>,
            start: usize,
        }

        impl Drop for Unfinished<'_> {
            fn drop(&mut self) {
                self.pending.truncate(self.start);
            }
        }

        let start = self.pending.len();
        if start == 0 {
            recycle(&mut self.message);
        }
        // Most packets are short enough for a length of one byte.
        self.pending.push(0);
        let unfinished = Unfinished { pending: &mut self.pending, start };
        codec.encode(packet, unfinished.pending)?;
        let len = unfinished.pending.len() - start - 1;
        match (u8::try_from(len), unfinished.pending.get_mut(start)) {
            (Ok(len), Some(prefix)) if varint::is_last(&len) => *prefix = len,
            _ => widen_length(unfinished.pending, start, len)?,
        }
        std::mem::forget(unfinished);
        self.pending_packets += 1;
        self.forwarded = None;
        Ok(())
    }

    /// Adds the packets that are left of a batch to the next one, as they are. A last one whose length is malformed is
    /// left out.
    ///
    /// They aren't compressed again if they are the whole batch, nothing else is pushed before the flush, and they came
    /// in this writer's kind of compression. So a proxy looks at a clone, which shares the buffer.
    ///
    /// ```
    /// use bedrock_packets::batch::{self, BatchLimits, BatchWriter, Compression, Transport};
    ///
    /// let message = [0x00, 0x63, 0xe2, 0x62, 0x00, 0x00];
    /// let packets = batch::split(&message, BatchLimits::client())?;
    /// assert!(packets.clone().flatten().all(|packet| packet.id() == 10));
    ///
    /// let mut writer = BatchWriter::new(Transport::NetherNet);
    /// writer.enable_compression(Compression::Deflate, 256);
    /// writer.push_batch(packets);
    /// assert_eq!(writer.flush(), Some(&message[..]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn push_batch(&mut self, packets: Packets) {
        let ((bytes, count), is_first) = (packets.framed(), self.pending.is_empty());
        if count > 0 {
            self.pending.extend_from_slice(bytes);
            self.pending_packets += count;
            self.forwarded = packets.into_compressed().filter(|_| is_first);
        }
    }

    /// A copy of the packets that wait for the next batch.
    #[must_use]
    pub fn pending(&self) -> Packets {
        Packets::from_framed(Bytes::copy_from_slice(&self.pending), self.pending_packets)
    }

    /// How many packets wait for the next batch. The peer may refuse a batch with very many.
    #[must_use]
    pub fn pending_packets(&self) -> usize {
        self.pending_packets
    }

    /// The size of the next batch before it is compressed.
    #[must_use]
    pub fn pending_bytes(&self) -> usize {
        self.pending.len()
    }

    /// Compresses and encrypts the packets pushed so far into one message for the transport, if there are any.
    ///
    /// The writer keeps room for a batch of about this size. A flush with nothing to send frees all but 12 KiB.
    #[must_use = "the packets are lost unless the message is sent"]
    pub fn flush(&mut self) -> Option<&[u8]> {
        if self.pending.is_empty() {
            self.message.clear();
            trim(&mut self.message);
            trim(&mut self.pending);
            return None;
        }
        self.begin_message();
        match self.compression {
            Some(_) => self.compress_pending(),
            None => append(&mut self.message, &self.pending),
        }
        self.clear_pending();
        Some(self.end_message())
    }

    /// Compresses the packets pushed so far, if there are any, into a batch that many connections can
    /// [`seal`](Self::seal). This writer's own encryption plays no part.
    ///
    /// ```
    /// use bedrock_packets::batch::{BatchWriter, Compression, Transport};
    /// use bedrock_packets::{Codec, RawPacket, Version};
    ///
    /// # let mut players: Vec<BatchWriter> = Vec::new();
    /// # let send = |_: &[u8]| ();
    /// let mut broadcast = BatchWriter::new(Transport::RakNet);
    /// broadcast.enable_compression(Compression::Deflate, 256);
    /// broadcast.push(&Codec::server(Version::V2207), &RawPacket::new(10, vec![0]))?;
    /// if let Some(batch) = broadcast.flush_shared() {
    ///     for player in &mut players {
    ///         send(player.seal(&batch)?);
    ///     }
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use = "the packets are lost unless the batch is sent"]
    pub fn flush_shared(&mut self) -> Option<SharedBatch> {
        if self.pending.is_empty() {
            return None;
        }
        self.message.clear();
        self.compress_pending();
        self.clear_pending();
        let batch = SharedBatch(Bytes::copy_from_slice(&self.message));
        recycle(&mut self.message);
        Some(batch)
    }

    /// Encrypts a shared batch into one message for this connection. It overtakes any packets that wait for a
    /// [`flush`](Self::flush).
    ///
    /// # Errors
    ///
    /// If compression isn't enabled yet, so that the peer expects no marker.
    pub fn seal(&mut self, batch: &SharedBatch) -> Result<&[u8], BatchError> {
        if self.compression.is_none() {
            let message = "a shared batch cannot be sent before compression is enabled";
            return Err(BatchError::new(BatchErrorKind::UnsupportedCompression, message));
        }
        self.begin_message();
        append(&mut self.message, &batch.0);
        Ok(self.end_message())
    }

    fn compress_pending(&mut self) {
        if let Some((kind, data)) = &self.forwarded
            && self.compression() == *kind
        {
            self.message.push(kind.marker());
            return append(&mut self.message, data);
        }
        let is_due = self.pending.len() >= self.threshold.into();
        let compression = if is_due { self.compression() } else { Compression::Stored };
        compress(compression, self.level, &self.pending, |compression, data| {
            self.message.push(compression.marker());
            append(&mut self.message, data);
        });
    }

    fn clear_pending(&mut self) {
        trim(&mut self.pending);
        recycle(&mut self.pending);
        self.pending_packets = 0;
        self.forwarded = None;
    }

    fn begin_message(&mut self) {
        recycle(&mut self.message);
        self.message.extend_from_slice(self.transport.prefix());
    }

    fn end_message(&mut self) -> &[u8] {
        if let Some(cipher) = &mut self.cipher {
            cipher.encrypt(&mut self.message, self.transport.prefix().len());
        }
        trim(&mut self.message);
        &self.message
    }
}

/// Replaces the byte at `start` with a longer length.
fn widen_length(pending: &mut Vec<u8>, start: usize, len: usize) -> wire_core::Result<()> {
    let too_long = |_| {
        Error::new(ErrorKind::OutOfRange, format_args!("a packet of {len} bytes is too long for a batch"))
    };
    let prefix = varint::Encoded::unsigned(len.try_into().map_err(too_long)?);
    pending.splice(start..=start, prefix.iter().copied());
    Ok(())
}

/// Appends a batch's data to its message, with room for a checksum.
fn append(message: &mut Vec<u8>, data: &[u8]) {
    message.reserve(data.len() + CHECKSUM_LEN);
    message.extend_from_slice(data);
}

/// Frees the room that a buffer has left from batches much larger than the one in it.
fn trim(buffer: &mut Vec<u8>) {
    buffer.shrink_to(buffer.len().saturating_mul(4).max(IDLE_ROOM));
}

/// Empties a buffer, and frees it if it is large.
fn recycle(buffer: &mut Vec<u8>) {
    if buffer.capacity() > KEEP {
        *buffer = Vec::new();
    }
    buffer.clear();
}

impl fmt::Debug for BatchWriter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BatchWriter")
            .field("transport", &self.transport)
            .field("compression", &self.compression)
            .field("threshold", &self.threshold)
            .field("encrypted", &self.is_encrypted())
            .field("pending_packets", &self.pending_packets)
            .finish_non_exhaustive()
    }
}

/// A batch that is compressed but not encrypted, for any connection at the version of its packets. It is cheap
/// to clone. See [`BatchWriter::flush_shared`].
#[derive(Clone)]
pub struct SharedBatch(Bytes);

impl fmt::Debug for SharedBatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SharedBatch").field("len", &self.0.len()).finish_non_exhaustive()
    }
}
