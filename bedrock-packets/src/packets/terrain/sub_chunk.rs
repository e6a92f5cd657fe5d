//! Terrain on request, in cubes of 16 blocks.

use wire_core::{Blob, Wire};

use crate::Dimension;

/// Asks for sub-chunks. Sent by the client.
///
/// It asks for all within about four chunks of the player, and for those further off as they come into sight. Until one
/// arrives, its place is solid and invisible.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct SubChunkRequest {
    pub dimension: Dimension,
    /// Each one, added to `center`, is a sub-chunk that the client wants.
    #[wire(range = ..=8192)]
    pub offsets: Vec<SubChunkOffset>,
    /// The game's client gives the sub-chunk that the player is in.
    pub center: SubChunkPos,
}

/// Answers a [`SubChunkRequest`]. Sent by the server.
///
/// The client takes each sub-chunk once, asked for or not, after a `LevelChunk` with a `request_limit`. To replace one,
/// send that `LevelChunk` again first.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct SubChunk {
    /// Whether the entries give their blocks by `blob_id`. Set it only if the client's `ClientCacheStatus` offered a
    /// cache.
    pub cache_enabled: bool,
    pub dimension: Dimension,
    /// What the offsets of the entries count from. An answer usually repeats that of the request.
    pub center: SubChunkPos,
    #[wire(range = ..=8192)]
    pub entries: Vec<SubChunkEntry>,
}

/// A position counted in sub-chunks.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, visit)]
pub struct SubChunkPos {
    pub x: i32,
    /// A block's height shifted right by 4, so the overworld goes from -4 to 19.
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
    /// The blocks and then the block actors; with the cache, only the block actors. It is needed only for `Success`.
    #[wire(optional)]
    pub payload: Option<Blob>,
    /// The client needs the heights for light and to keep rain out, since it may never get the sub-chunks above.
    pub heights_kind: HeightsKind,
    /// The top of each of the 16 by 16 columns as `[z][x]`, relative to the sub-chunk: -1 if it lies below, and 16 if
    /// above. It is there exactly when its kind is `HasData`, as is `render_heights`.
    #[wire(optional, case(since = 2193, optional, each(len = varuint)))]
    #[wire(rule = heights_kind.allows(heights.is_some()))]
    pub heights: Option<[[i8; 16]; 16]>,
    pub render_heights_kind: HeightsKind,
    /// A second map, laid out like `heights`. A server may send the same heights in both.
    #[wire(optional, case(since = 2193, optional, each(len = varuint)))]
    #[wire(rule = render_heights_kind.allows(render_heights.is_some()))]
    pub render_heights: Option<[[i8; 16]; 16]>,
    /// With the cache, the hash of the encoded blocks. If the client lacks them, it says so in a
    /// `ClientCacheBlobStatus`.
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
    /// The server doesn't have the column.
    #[wire(tag = 2)]
    ChunkNotFound,
    /// The player was in another dimension by the time that the request arrived.
    #[wire(tag = 3)]
    WrongDimension,
    #[wire(tag = 4)]
    PlayerNotFound,
    /// The sub-chunk lies above or below the dimension.
    #[wire(tag = 5)]
    OutOfBounds,
    /// This is a success too, and needs no payload.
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
    /// The surface lies above the sub-chunk in all 256 places.
    #[wire(tag = 2)]
    AllTooHigh,
    /// The surface lies below the sub-chunk in all 256 places.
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
