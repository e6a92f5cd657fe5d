//! The bytes of a recording: a `Start`, then a `Frame` for each record. Every later release must read them.

use twox_hash::XxHash64;
use wire_core::Wire;

use crate::Direction;

/// The bytes that every recording starts with. As in PNG's, a transfer as text changes some of them.
pub const MAGIC: [u8; 12] = *b"\x89BEDROCK\r\n\x1a\n";

pub(super) const START: Start = Start { magic: MAGIC, format: 1 };

/// The size of the largest batch that a client takes.
pub(super) const MAX_PACKET: u32 = 64 << 20;

/// The bit of `Head::flags` for a packet whose tokens were taken out. A reader ignores the others.
pub(super) const REDACTED: u8 = 1;

#[derive(Wire, PartialEq)]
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
    pub(super) packet: &'a [u8],
    #[wire(checksum(with = low_xxh64))]
    pub(super) checksum: u32,
    #[wire(magic(b"\n"))]
    pub(super) end: (),
}

impl Frame<'_> {
    /// How many bytes follow the packet.
    pub(super) const TAIL_LEN: usize = 5;
}

/// It has a checksum of its own. Without one, a damaged length that points past the end would look like a cut.
#[derive(Wire)]
#[wire(le)]
pub(super) struct Head {
    pub(super) len: u32,
    /// Nanoseconds since the start of 1970.
    pub(super) time: u64,
    pub(super) protocol: u32,
    pub(super) revision: u16,
    #[wire(via = Way)]
    pub(super) direction: Direction,
    pub(super) flags: u8,
    #[wire(checksum(with = low_xxh64))]
    pub(super) checksum: u32,
}

impl Head {
    pub(super) const LEN: usize = 24;
}

#[derive(Wire)]
#[wire(le, oneof(tag = u8))]
enum Way {
    Unknown = 0,
    Clientbound = 1,
    Serverbound = 2,
}

impl From<Direction> for Way {
    fn from(direction: Direction) -> Self {
        match direction {
            Direction::Both => Self::Unknown,
            Direction::Clientbound => Self::Clientbound,
            Direction::Serverbound => Self::Serverbound,
        }
    }
}

impl From<Way> for Direction {
    fn from(way: Way) -> Self {
        match way {
            Way::Unknown => Self::Both,
            Way::Clientbound => Self::Clientbound,
            Way::Serverbound => Self::Serverbound,
        }
    }
}

fn low_xxh64(bytes: &[u8]) -> u32 {
    (XxHash64::oneshot(0, bytes) & 0xffff_ffff) as u32
}
