//! The client's cache of terrain, whose blobs are known by their xxHash64.

use wire_core::{Blob, Wire};

/// Says whether the client keeps a cache. Sent by the client during the login.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct ClientCacheStatus {
    pub is_supported: bool,
}

/// Says which blobs the client lacks and which it has. Sent by the client.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct ClientCacheBlobStatus {
    #[wire(range = ..=4095)]
    pub missing: Vec<u64>,
    #[wire(range = ..=4095)]
    pub found: Vec<u64>,
}

/// The blobs that the client lacks. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct ClientCacheMissResponse {
    #[wire(range = ..=4095)]
    pub blobs: Vec<CacheBlob>,
}

/// A sub-chunk, or a column's biomes.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct CacheBlob {
    pub id: u64,
    pub payload: Blob,
}
