//! Terrain on request, in cubes of 16 blocks.

use wire_core::{Blob, Wire};

use crate::Dimension;

/// Asks for sub-chunks. Sent by the client.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct SubChunkRequest {
    pub dimension: Dimension,
    #[wire(range = ..=8192)]
    pub offsets: Vec<SubChunkOffset>,
    pub center: SubChunkPos,
}

/// Answers a [`SubChunkRequest`]. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct SubChunk {
    pub cache_enabled: bool,
    pub dimension: Dimension,
    pub center: SubChunkPos,
    #[wire(range = ..=8192)]
    pub entries: Vec<SubChunkEntry>,
}

/// A position counted in sub-chunks.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, visit)]
pub struct SubChunkPos {
    pub x: i32,
    pub y: i32,
    pub z: i32,
}

/// A distance from a packet's `center`, in sub-chunks.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, visit)]
pub struct SubChunkOffset {
    pub x: i8,
    pub y: i8,
    pub z: i8,
}

/// One sub-chunk, or why it isn't sent.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct SubChunkEntry {
    pub offset: SubChunkOffset,
    pub result: SubChunkResult,
    /// The blocks and block actors; with the cache, only the block actors.
    #[wire(optional)]
    pub payload: Option<Blob>,
    pub heights_kind: HeightsKind,
    /// The top of each of the 16 by 16 columns as `[z][x]`, relative to the sub-chunk: -1 if it lies below, and 16 if
    /// above. It is there exactly when its kind is `HasData`, as is `render_heights`.
    #[wire(optional, case(since = 2193, optional, each(len = varuint)))]
    #[wire(rule = heights_kind.allows(heights.is_some()))]
    pub heights: Option<[[i8; 16]; 16]>,
    pub render_heights_kind: HeightsKind,
    #[wire(optional, case(since = 2193, optional, each(len = varuint)))]
    #[wire(rule = render_heights_kind.allows(render_heights.is_some()))]
    pub render_heights: Option<[[i8; 16]; 16]>,
    #[wire(optional)]
    pub blob_id: Option<u64>,
}

/// Whether a sub-chunk could be sent.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u8), visit)]
#[non_exhaustive]
pub enum SubChunkResult {
    #[default]
    #[wire(tag = 1)]
    Success,
    #[wire(tag = 2)]
    ChunkNotFound,
    #[wire(tag = 3)]
    WrongDimension,
    #[wire(tag = 4)]
    PlayerNotFound,
    #[wire(tag = 5)]
    OutOfBounds,
    #[wire(tag = 6)]
    AllAir,
    #[wire(other)]
    Other(u8),
}

/// Whether a sub-chunk has a height map, or the surface lies wholly above or below it.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u8), visit)]
#[non_exhaustive]
pub enum HeightsKind {
    #[default]
    #[wire(tag = 0)]
    NoData,
    #[wire(tag = 1)]
    HasData,
    #[wire(tag = 2)]
    AllTooHigh,
    #[wire(tag = 3)]
    AllTooLow,
    /// Only for `render_heights`: they are the same as `heights`.
    #[wire(tag = 4)]
    AllCopied,
    #[wire(other)]
    Other(u8),
}

impl HeightsKind {
    fn allows(self, has_heights: bool) -> Result<(), String> {
        if matches!(self, Self::Other(_)) || has_heights == (self == Self::HasData) {
            return Ok(());
        }
        Err(format!("its kind is {self:?}, but there is {} height map", if has_heights { "a" } else { "no" }))
    }
}
