//! Answers a request for sub-chunks.

use std::collections::BTreeMap;
use std::ops::Deref;

use wire_core::Result;

use super::{
    CacheBlob, EncodedColumn, SubChunk, SubChunkEntry, SubChunkOffset, SubChunkRequest, SubChunkResult,
};
use crate::ChunkPos;
use crate::types::bounds::check_bounds;

impl SubChunkRequest {
    /// An entry for each offset. `column_at` gives a column of the request's dimension, or `None` for one that the
    /// player may not have, whose result is then `ChunkNotFound`.
    ///
    /// # Errors
    ///
    /// If the request has more than the 8,192 offsets that the game allows.
    pub fn answer<C: Deref<Target = EncodedColumn>>(
        &self,
        column_at: impl FnMut(ChunkPos) -> Option<C>,
    ) -> Result<SubChunk> {
        self.answer_with(column_at, EncodedColumn::entry)
    }

    /// As [`answer`](Self::answer), for a client with a cache. It also gives each blob that the entries name, once.
    /// Keep those until a [`ClientCacheBlobStatus`](super::ClientCacheBlobStatus) says whether the client has them.
    ///
    /// # Errors
    ///
    /// If the request has more than the 8,192 offsets that the game allows.
    pub fn cached_answer<C: Deref<Target = EncodedColumn>>(
        &self,
        column_at: impl FnMut(ChunkPos) -> Option<C>,
    ) -> Result<(SubChunk, Vec<CacheBlob>)> {
        let mut blobs = BTreeMap::new();
        let packet = self.answer_with(column_at, |column, y| {
            let (entry, blob) = column.cached_entry(y);
            blobs.extend(blob.map(|blob| (blob.id, blob)));
            entry
        })?;
        Ok((packet.with_cache_enabled(true), blobs.into_values().collect()))
    }

    fn answer_with<C: Deref<Target = EncodedColumn>>(
        &self,
        mut column_at: impl FnMut(ChunkPos) -> Option<C>,
        mut entry_of: impl FnMut(&EncodedColumn, i32) -> SubChunkEntry,
    ) -> Result<SubChunk> {
        // An entry takes some 200 times the memory of its offset.
        check_bounds(self)?;
        let entries = self.offsets.iter().map(|&offset| {
            let entry = match self.column_of(offset).and_then(&mut column_at) {
                Some(column) => entry_of(&column, self.center.y.saturating_add(offset.y.into())),
                None => SubChunkEntry::default().with_result(SubChunkResult::ChunkNotFound),
            };
            entry.with_offset(offset)
        });
        let (dimension, center) = (self.dimension, self.center);
        Ok(SubChunk { dimension, center, entries: entries.collect(), ..SubChunk::default() })
    }

    fn column_of(&self, offset: SubChunkOffset) -> Option<ChunkPos> {
        let (x, z) =
            (self.center.x.checked_add(offset.x.into())?, self.center.z.checked_add(offset.z.into())?);
        Some(ChunkPos { x, z })
    }
}
