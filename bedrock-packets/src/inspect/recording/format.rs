//! The bytes of a recording: a `Start`, then a `Frame` for each record. Every later release must read them.

use twox_hash::XxHash64;
use wire_core::{Wire, from_slice};

use crate::Direction;

/// The bytes that every recording starts with. As in PNG's, a transfer as text changes some of them.
pub const MAGIC: [u8; 12] = *b"\x89BEDROCK\r\n\x1a\n";

pub(super) const START: Start = Start { magic: MAGIC, format: 2 };

/// The size of the largest batch that a client takes.
pub(super) const MAX_PACKET: u32 = 64 << 20;

/// The bit of `Head::flags` for a packet whose tokens were taken out. Format 1 has no other.
pub(super) const REDACTED: u8 = 1;
/// The body starts with the number of its connection, which is otherwise 0.
pub(super) const HAS_CONNECTION: u8 = 2;
/// The body has the reason why the connection ended, in place of a packet.
pub(super) const ENDING: u8 = 4;
/// The body is stored as [`spread`] gives it.
pub(super) const SPREAD: u8 = 8;

/// The bit of `Head::way` for a record of format 2. Each record tells its own format, so adding to a file of format 1
/// changes none of that file's bytes. A release that has only format 1 refuses such a record.
const FORMAT_2: u8 = 0x80;

#[derive(Wire)]
#[wire(le)]
pub(super) struct Start {
    pub(super) magic: [u8; 12],
    pub(super) format: u32,
}

impl Start {
    pub(super) const LEN: usize = 16;
}

/// It ends in a byte that isn't zero, so the zeros that a power cut leaves never pass for the end of a frame, and no
/// whole frame passes for such zeros.
#[derive(Wire)]
#[wire(le)]
pub(super) struct Frame<'a> {
    pub(super) head: Head,
    #[wire(count = head.len)]
    pub(super) body: &'a [u8],
    #[wire(checksum(with = low_xxh64))]
    pub(super) checksum: u32,
    #[wire(magic(b"\n"))]
    pub(super) end: (),
}

impl Frame<'_> {
    /// How many bytes follow the body.
    pub(super) const TAIL_LEN: usize = 5;
}

/// It has a checksum of its own. Without one, a damaged length that points past the end would look like a cut.
#[derive(Wire, Clone, Copy, Default)]
#[wire(le)]
pub(super) struct Head {
    pub(super) len: u32,
    /// Nanoseconds since the start of 1970.
    pub(super) time: u64,
    pub(super) protocol: u32,
    pub(super) revision: u16,
    /// The direction and the record's format.
    pub(super) way: u8,
    pub(super) flags: u8,
    #[wire(checksum(with = low_xxh64))]
    pub(super) checksum: u32,
}

impl Head {
    pub(super) const LEN: usize = 24;
    const WAY_OFFSET: usize = 18;

    /// A head of format 2, with no other field set.
    pub(super) fn new(direction: Direction) -> Self {
        let way = match direction {
            Direction::Both => 0,
            Direction::Clientbound => 1,
            Direction::Serverbound => 2,
        };
        Self { way: FORMAT_2 | way, ..Self::default() }
    }

    pub(super) fn direction(&self) -> Option<Direction> {
        match self.way & !FORMAT_2 {
            0 => Some(Direction::Both),
            1 => Some(Direction::Clientbound),
            2 => Some(Direction::Serverbound),
            _ => None,
        }
    }

    pub(super) fn format(&self) -> u32 {
        if self.way & FORMAT_2 == 0 { 1 } else { 2 }
    }

    pub(super) fn has(&self, flag: u8) -> bool {
        self.flags & flag != 0 && (flag == REDACTED || self.format() == 2)
    }

    /// The length of the body that holds the largest packet.
    pub(super) fn max_len(&self) -> u32 {
        let len = if self.has(HAS_CONNECTION) { MAX_PACKET + 8 } else { MAX_PACKET };
        if self.has(SPREAD) { 2 * len } else { len }
    }

    /// The head that differs from these bytes in one byte, if there is one.
    pub(super) fn repair(bytes: &[u8]) -> Option<Self> {
        let damaged: [u8; Self::LEN] = bytes.try_into().ok()?;
        let mut changes = (0..Self::LEN).flat_map(|index| (1..=u8::MAX).map(move |bits| (index, bits)));
        changes.find_map(|(index, bits)| {
            let mut guess = damaged;
            *guess.get_mut(index)? ^= bits;
            ends_in_checksum(&guess).then(|| from_slice(&guess).ok())?
        })
    }
}

/// Whether these `Head::LEN` bytes are what a reader searches for after damage: a head of format 2.
pub(super) fn is_head(bytes: &[u8]) -> bool {
    matches!(bytes.get(Head::WAY_OFFSET), Some(FORMAT_2..=0x82)) && ends_in_checksum(bytes)
}

/// Gives each half of a byte a byte of its own. The result holds no head, since no byte has the bit `FORMAT_2`.
pub(super) fn spread(body: &[u8]) -> Vec<u8> {
    body.iter().flat_map(|byte| [byte >> 4, byte & 0xf]).collect()
}

/// Undoes [`spread`], or gives `None` for what that cannot have made.
pub(super) fn gather(body: &[u8]) -> Option<Vec<u8>> {
    let join = |pair: &[u8]| match *pair {
        [high @ ..16, low @ ..16] => Some(high << 4 | low),
        _ => None,
    };
    body.chunks(2).map(join).collect()
}

fn ends_in_checksum(bytes: &[u8]) -> bool {
    bytes.split_last_chunk().is_some_and(|(summed, checksum)| low_xxh64(summed).to_le_bytes() == *checksum)
}

fn low_xxh64(bytes: &[u8]) -> u32 {
    (XxHash64::oneshot(0, bytes) & 0xffff_ffff) as u32
}
