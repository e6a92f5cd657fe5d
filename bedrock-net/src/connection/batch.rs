//! The packets that a connection has received, and the program has yet to read.

use std::collections::VecDeque;
use std::fmt;
use std::iter::FusedIterator;

use bedrock_packets::RawPacket;
use bedrock_packets::batch::{PacketError, Packets};

use crate::limits::OVERHEAD;

pub(super) type Item = Result<RawPacket, PacketError>;

/// The packets of one batch, undecoded. A bad one is an error in its place, and the others still follow.
///
/// The first batch after a spawn also has the packets that came during it. A clone shares the packets' bytes.
#[derive(Clone, Default)]
pub struct Batch {
    /// These came before `packets`.
    pub(super) held: VecDeque<Item>,
    pub(super) held_bytes: usize,
    pub(super) packets: Packets,
}

impl Batch {
    pub(super) fn hold(&mut self, item: Item) {
        self.held_bytes += cost(&item);
        self.held.push_back(item);
    }

    pub(super) fn take_held(&mut self, index: usize) -> Option<Item> {
        let item = self.held.remove(index)?;
        self.held_bytes -= cost(&item);
        Some(item)
    }
}

fn cost(held: &Item) -> usize {
    match held {
        Ok(raw) => raw.body().len() + OVERHEAD,
        // An error has a message and a path.
        Err(error) => error.bytes().len() + 8 * OVERHEAD,
    }
}

impl Iterator for Batch {
    type Item = Result<RawPacket, PacketError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.take_held(0).or_else(|| self.packets.next())
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = self.held.len() + self.packets.len();
        (len, Some(len))
    }
}

impl ExactSizeIterator for Batch {}
impl FusedIterator for Batch {}

impl fmt::Debug for Batch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Batch").field("left", &self.len()).finish_non_exhaustive()
    }
}
