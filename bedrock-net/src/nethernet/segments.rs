//! A batch as messages of a data channel, each behind a byte that counts those still to come.

use std::mem;

use bytes::{Buf, Bytes};

use crate::connection::stream::check_reassembly;
use crate::{Error, ErrorKind, Result};

const MAX_SEGMENTS: usize = 255;

/// Splits a batch into messages of at most `max_message` bytes, which must be 2 or more.
pub(crate) fn split(batch: &[u8], max_message: usize) -> Result<impl Iterator<Item = Vec<u8>>> {
    let parts = batch.chunks(max_message - 1);
    let count = u8::try_from(parts.len()).map_err(|_| {
        let len = batch.len();
        let message = format_args!(
            "a batch of {len} bytes doesn't fit the peer's {MAX_SEGMENTS} messages of {max_message}"
        );
        Error::new(ErrorKind::Packet, message)
    })?;
    Ok((0..count).rev().zip(parts).map(|(to_come, part)| [&[to_come], part].concat()))
}

/// Joins the messages of the reliable channel.
pub(crate) struct Reassembly {
    limit: usize,
    joined: Vec<u8>,
    /// The count that the next message must have, if a batch is under way.
    expected: Option<u8>,
}

impl Reassembly {
    pub(crate) fn new(limit: usize) -> Self {
        Self { limit, joined: Vec::new(), expected: None }
    }

    /// Gives a batch when its last segment arrives.
    pub(crate) fn push(&mut self, message: Bytes) -> Result<Option<Bytes>> {
        let (to_come, part) = open(message)?;
        if let Some(expected) = self.expected.filter(|expected| *expected != to_come) {
            let message =
                format_args!("a gap in the segments: {expected} were to come, and one says {to_come}");
            return Err(Error::malformed(message));
        }
        check_reassembly(self.joined.len() + part.len(), self.limit)?;
        self.expected = to_come.checked_sub(1);
        if to_come == 0 && self.joined.is_empty() {
            return Ok(Some(part));
        }
        self.joined.extend_from_slice(&part);
        Ok((to_come == 0).then(|| mem::take(&mut self.joined).into()))
    }

    pub(crate) fn is_partial(&self) -> bool {
        self.expected.is_some()
    }

    /// Reads a message of the unreliable channel, which is always a whole batch.
    pub(crate) fn whole(&self, message: Bytes) -> Result<Bytes> {
        match open(message)? {
            (0, batch) => check_reassembly(batch.len(), self.limit).map(|()| batch),
            _ => Err(Error::malformed("a batch on the unreliable channel is in segments")),
        }
    }
}

fn open(mut message: Bytes) -> Result<(u8, Bytes)> {
    if message.len() < 2 {
        return Err(Error::malformed(format_args!("a segment of {} bytes holds no data", message.len())));
    }
    Ok((message.get_u8(), message))
}
