//! Terrain that a server needn't send twice.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::{fmt, mem};

use bedrock_packets::bytes::Bytes;

use crate::task::lock;

/// What a blob's place in the map is charged.
const ENTRY_SIZE: usize = 2 * size_of::<(u64, Bytes)>();

/// Sub-chunks and biomes by their hashes, in memory. Its clones share them, so one cache serves many bots and joins.
///
/// The hash is no defence against a server that forges one, so share a cache only among servers that you trust alike.
#[derive(Clone)]
pub struct BlobCache(Arc<Mutex<Generations>>);

/// When the young blobs fill half of the room, the old ones are dropped. An old blob that is used becomes young.
#[derive(Default)]
struct Generations {
    young: HashMap<u64, Bytes>,
    old: HashMap<u64, Bytes>,
    young_size: usize,
    half: usize,
}

impl BlobCache {
    /// A cache that holds up to about so many bytes, and drops what hasn't been used lately.
    #[must_use]
    pub fn new(max_bytes: usize) -> Self {
        Self(Arc::new(Mutex::new(Generations { half: max_bytes / 2, ..Generations::default() })))
    }

    pub(super) fn get(&self, id: u64) -> Option<Bytes> {
        let mut blobs = lock(&self.0);
        if let Some(blob) = blobs.old.remove(&id) {
            blobs.insert(id, blob);
        }
        blobs.young.get(&id).cloned()
    }

    pub(super) fn insert(&self, id: u64, blob: Bytes) {
        lock(&self.0).insert(id, blob);
    }
}

impl Generations {
    fn insert(&mut self, id: u64, blob: Bytes) {
        let size = ENTRY_SIZE + blob.len();
        if size > self.half || self.young.contains_key(&id) {
            return;
        }
        if self.young_size + size > self.half {
            (self.old, self.young_size) = (mem::take(&mut self.young), 0);
        }
        self.young_size += size;
        self.young.insert(id, blob);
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
