//! Whole columns, and how far the client sees.

use wire_core::{Blob, Result, Wire};

use crate::chunk::Column;
use crate::{BlockPos, ChunkPos, Dimension};

/// A column of terrain. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct LevelChunk {
    pub position: ChunkPos,
    pub dimension: Dimension,
    /// How many sub-chunks the payload, or the blobs, start with.
    #[wire(varuint, range = ..=64)]
    pub sub_chunk_count: u32,
    /// If set, the client asks for the sub-chunks with [`SubChunkRequest`](super::SubChunkRequest), up to
    /// this many. -1 is no limit.
    #[wire(optional, varint, range = -1..=64)]
    pub request_limit: Option<i32>,
    pub cache_enabled: bool,
    /// With the cache, the hashes of the sub-chunks and then of the biomes, which the payload leaves out.
    #[wire(range = ..=65)]
    pub blob_ids: Vec<u64>,
    /// Sub-chunks, biomes, border blocks and block actors.
    pub payload: Blob,
    #[wire(since = 2225, lossless)]
    pub is_biome_update: bool,
}

impl LevelChunk {
    /// The packet that carries all of a column. Its position and its dimension are yet to be set.
    ///
    /// # Errors
    ///
    /// If the column [doesn't encode](Column::to_payload).
    pub fn of(column: &Column) -> Result<Self> {
        Ok(Self {
            sub_chunk_count: column.sub_chunk_count(),
            payload: column.to_payload()?,
            ..Self::default()
        })
    }
}

/// Asks for a view distance, in chunks. Sent by the client.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct RequestChunkRadius {
    #[wire(varint)]
    pub radius: i32,
    pub max_radius: u8,
}

impl Default for RequestChunkRadius {
    fn default() -> Self {
        Self { radius: 16, max_radius: 16 }
    }
}

/// Grants a view distance, in chunks. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct ChunkRadiusUpdated {
    #[wire(varint)]
    pub radius: i32,
}

/// Says around which point the client keeps chunks. It draws none until the server sends this.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct NetworkChunkPublisherUpdate {
    pub center: BlockPos,
    /// In blocks.
    #[wire(varuint)]
    pub radius: u32,
    #[wire(len = u32, range = ..=9216)]
    pub server_built_chunks: Vec<ChunkPos>,
}
