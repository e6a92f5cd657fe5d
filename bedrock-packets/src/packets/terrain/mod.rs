//! The packets that carry chunks. The [`chunk`](crate::chunk) module reads and builds their payloads.

#![allow(missing_docs, reason = "a field has a comment only where its name falls short")]

mod answer;
mod cache;
mod column;
mod encoded;
mod heights;
mod sub_chunk;

pub use cache::{CacheBlob, ClientCacheBlobStatus, ClientCacheMissResponse, ClientCacheStatus};
pub use column::{ChunkRadiusUpdated, LevelChunk, NetworkChunkPublisherUpdate, RequestChunkRadius};
pub use encoded::EncodedColumn;
pub use sub_chunk::{
    HeightsKind, SubChunk, SubChunkEntry, SubChunkOffset, SubChunkPos, SubChunkRequest, SubChunkResult,
};
