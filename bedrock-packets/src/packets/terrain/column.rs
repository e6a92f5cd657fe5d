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
    /// The default is the overworld, so remember to set it for a column of any other dimension.
    pub dimension: Dimension,
    /// How many sub-chunks the payload, or the blobs, start with, from the bottom of the dimension up. It is 0 when the
    /// client is to ask for them.
    #[wire(varuint, range = ..=64)]
    pub sub_chunk_count: u32,
    /// If set, the client asks for the sub-chunks with [`SubChunkRequest`](super::SubChunkRequest), up to this many
    /// from the bottom, and takes the rest for air. -1 is no limit.
    #[wire(optional, varint, range = -1..=64)]
    pub request_limit: Option<i32>,
    /// Whether this column comes as `blob_ids`. Set it only if the client's `ClientCacheStatus` offered a cache; even
    /// then, any column may go without.
    pub cache_enabled: bool,
    /// With the cache, the hashes of the sub-chunks and then of the biomes, which the payload leaves out. The client
    /// says in a `ClientCacheBlobStatus` which of them it lacks.
    #[wire(range = ..=65)]
    pub blob_ids: Vec<u64>,
    /// Sub-chunks, biomes, border blocks and block actors, which [`Column::decode`] reads. With a `request_limit`, the
    /// block actors must come with their sub-chunks and not here.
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
    /// In blocks, and usually where the player is. Send the packet again as the player moves on.
    pub center: BlockPos,
    /// In blocks, so it is 16 times the radius of [`ChunkRadiusUpdated`]. The client doesn't show chunks beyond it.
    #[wire(varuint)]
    pub radius: u32,
    /// With `client_side_generation` in `StartGame`, the chunks that the client must leave to the server. Otherwise it
    /// is empty.
    #[wire(len = u32, range = ..=9216)]
    pub server_built_chunks: Vec<ChunkPos>,
}
