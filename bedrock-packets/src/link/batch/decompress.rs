//! Decompressing, within a limit.

use std::fmt::Display;

use bytes::Bytes;
use flate2::{Decompress, FlushDecompress, Status};

use super::buffer::{self, Recycled};
use super::{BatchError, BatchErrorKind};

/// The least room to inflate into.
const MIN_ROOM: usize = 256;
/// Snappy's best element gives 64 bytes for 3.
const MAX_SNAPPY_RATIO: usize = 22;

#[derive(Default)]
pub(super) struct Decompressor {
    inflate: Option<Box<Decompress>>,
    buffer: Recycled,
}

impl Decompressor {
    /// The buffer doubles up to half of the limit. Beyond that the data is only measured, and inflated again if
    /// it fits, so an old and a new buffer together never exceed the limit.
    #[expect(
        clippy::indexing_slicing,
        reason = "the buffer only grows, and holds all that was written to it"
    )]
    pub(super) fn inflate(&mut self, data: &[u8], limit: usize) -> Result<Bytes, BatchError> {
        let state = self.inflate.get_or_insert_with(|| Box::new(Decompress::new(false)));
        let most_room = (limit / 2).max(MIN_ROOM);
        let mut buffer = self.buffer.take(data.len().saturating_mul(4).clamp(MIN_ROOM, most_room));
        let mut stream = Inflating::new(state, data, limit);
        while !stream.fill(&mut buffer[stream.written()..])? {
            if buffer.len() >= most_room {
                while !stream.fill(&mut buffer)? {}
                let len = stream.written();
                drop(buffer);
                buffer = buffer::zeroed(len);
                stream = Inflating::new(state, data, limit);
                stream.fill(&mut buffer)?;
                break;
            }
            let mut larger = buffer::zeroed(buffer.len().saturating_mul(2).min(most_room));
            larger[..buffer.len()].copy_from_slice(&buffer);
            buffer = larger;
        }
        Ok(self.buffer.share(buffer, stream.written()))
    }

    pub(super) fn unsnap(&mut self, data: &[u8], limit: usize) -> Result<Bytes, BatchError> {
        let len = snap::raw::decompress_len(data).map_err(bad_snappy)?;
        if len > limit {
            return Err(BatchError::too_large(len, limit));
        }
        if len > data.len().saturating_mul(MAX_SNAPPY_RATIO) {
            return Err(bad_snappy(format_args!("{} bytes cannot hold the {len} they declare", data.len())));
        }
        let mut buffer = self.buffer.take(len);
        let len = snap::raw::Decoder::new().decompress(data, &mut buffer).map_err(bad_snappy)?;
        Ok(self.buffer.share(buffer, len))
    }
}

/// One deflate stream, part of the way through.
struct Inflating<'a> {
    state: &'a mut Decompress,
    data: &'a [u8],
    limit: usize,
}

impl<'a> Inflating<'a> {
    fn new(state: &'a mut Decompress, data: &'a [u8], limit: usize) -> Self {
        state.reset(false);
        Self { state, data, limit }
    }

    fn read(&self) -> usize {
        self.state.total_in().try_into().unwrap_or(usize::MAX)
    }

    fn written(&self) -> usize {
        self.state.total_out().try_into().unwrap_or(usize::MAX)
    }

    /// Inflates until the stream ends, which gives `true`, or until `out` is full.
    fn fill(&mut self, out: &mut [u8]) -> Result<bool, BatchError> {
        #[expect(clippy::indexing_slicing, reason = "the inflater reads no more than it is given")]
        let (rest, before) = (&self.data[self.read()..], self.written());
        let status = self.state.decompress(rest, out, FlushDecompress::None);
        let status = status.map_err(|error| self.corrupt(error.message().unwrap_or("it cannot be read")))?;
        let (written, left) = (self.written(), self.data.len().saturating_sub(self.read()));
        match status {
            _ if written > self.limit => {
                Err(BatchError::too_large(format_args!("at least {written}"), self.limit))
            }
            Status::StreamEnd if left > 0 => Err(self.corrupt(format_args!("{left} more follow its end"))),
            Status::StreamEnd => Ok(true),
            _ if written - before < out.len() => Err(self.corrupt("it is cut short")),
            _ => Ok(false),
        }
    }

    #[cold]
    fn corrupt(&self, cause: impl Display) -> BatchError {
        let message = format_args!("the deflate data of a batch is corrupt at byte {}: {cause}", self.read());
        BatchError::new(BatchErrorKind::Corrupt, message)
    }
}

#[cold]
fn bad_snappy(cause: impl Display) -> BatchError {
    BatchError::new(BatchErrorKind::Corrupt, format_args!("the snappy data of a batch is corrupt: {cause}"))
}
