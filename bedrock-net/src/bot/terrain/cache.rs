//! Terrain that a server needn't send twice.

use std::collections::HashMap;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex};
use std::{fmt, mem};

use bedrock_packets::bytes::Bytes;

use crate::task::lock;

/// What a blob's place in the map is charged.
const ENTRY_SIZE: usize = 2 * size_of::<(Key, Bytes)>();

/// A server could forge a blob that has the hash of another's, so each has its own.
type Key = (Option<SocketAddr>, u64);

/// Sub-chunks and biomes by their hashes, in memory. Its clones share them, so one cache serves many bots and joins.
/// What one server sent is never used on another.
#[derive(Clone)]
pub struct BlobCache(Arc<Mutex<Generations>>);

/// The part of a cache that has one server's blobs.
pub(in crate::bot) struct ServerCache {
    pub(in crate::bot) cache: BlobCache,
    pub(in crate::bot) server: Option<SocketAddr>,
}

/// When the young blobs fill half of the room, the old ones are dropped. An old blob that is used becomes young.
#[derive(Default)]
struct Generations {
    young: HashMap<Key, Bytes>,
    old: HashMap<Key, Bytes>,
    young_size: usize,
    half: usize,
}

impl BlobCache {
    /// A cache that holds up to about so many bytes, and drops what hasn't been used lately.
    #[must_use]
    pub fn new(max_bytes: usize) -> Self {
        Self(Arc::new(Mutex::new(Generations { half: max_bytes / 2, ..Generations::default() })))
    }
}

impl ServerCache {
    pub(super) fn get(&self, id: u64) -> Option<Bytes> {
        let (mut blobs, key) = (lock(&self.cache.0), (self.server, id));
        if let Some(blob) = blobs.old.remove(&key) {
            blobs.insert(key, blob);
        }
        blobs.young.get(&key).cloned()
    }

    pub(super) fn insert(&self, id: u64, blob: Bytes) {
        lock(&self.cache.0).insert((self.server, id), blob);
    }
}

impl Generations {
    fn insert(&mut self, key: Key, blob: Bytes) {
        let size = ENTRY_SIZE + blob.len();
        if size > self.half || self.young.contains_key(&key) {
            return;
        }
        if self.young_size + size > self.half {
            (self.old, self.young_size) = (mem::take(&mut self.young), 0);
        }
        self.young_size += size;
        self.young.insert(key, blob);
    }
}

impl fmt::Debug for BlobCache {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let blobs = lock(&self.0);
        f.debug_struct("BlobCache")
            .field("len", &(blobs.young.len() + blobs.old.len()))
            .finish_non_exhaustive()
    }
}
