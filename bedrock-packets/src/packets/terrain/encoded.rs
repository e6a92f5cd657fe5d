//! A column made ready for clients that request its sub-chunks.

use std::collections::BTreeMap;
use std::ops::Range;

use bytes::Bytes;
use wire_core::{Blob, Result};

use super::heights::Heights;
use super::{CacheBlob, LevelChunk, SubChunkEntry, SubChunkResult};
use crate::chunk::{BlockActors, Column, Section, blob_id};
use crate::nbt::Compound;
use crate::{BlockId, ChunkPos, Dimension};

/// A [`Column`] with its sub-chunks encoded and its heights worked out, once for all players. Make a new one when the
/// column changes.
///
/// [`level_chunk`](Self::level_chunk) announces it, and [`SubChunkRequest::answer`](super::SubChunkRequest::answer)
/// answers what the client then asks. Each has a twin for a client with a cache, which also gives the blobs that the
/// client may ask for.
#[derive(Clone, Debug)]
pub struct EncodedColumn {
    /// The heights of the dimension, in sub-chunks.
    span: Range<i32>,
    /// The biomes, and the border blocks.
    biomes: Payload,
    /// The blocks and the block actors of each sub-chunk that isn't empty.
    sub_chunks: BTreeMap<i32, Payload>,
    heights: Heights,
}

/// A payload whose start a client can cache.
#[derive(Clone, Debug)]
struct Payload {
    whole: Blob,
    start: CacheBlob,
    rest: Blob,
}

impl EncodedColumn {
    /// Encodes a column, whose height maps lie on its highest blocks that aren't air.
    ///
    /// A block actor goes with the sub-chunk that its `y` is in. One with no `y` in the dimension isn't sent.
    ///
    /// # Errors
    ///
    /// If there are more than 255 layers or border blocks, a flat biome isn't 0 to 255, or a block actor's NBT
    /// fails to encode.
    pub fn new(column: &Column) -> Result<Self> {
        Self::with_surface(column, |_| true)
    }

    /// As [`new`](Self::new), but the height maps pass through the blocks for which `stops_light` is false, as the
    /// official server's pass through a dead bush. It isn't asked about air.
    ///
    /// # Errors
    ///
    /// If the column fails to encode, as for `new`.
    pub fn with_surface(column: &Column, stops_light: impl FnMut(BlockId) -> bool) -> Result<Self> {
        let layout = column.layout();
        let span = layout.heights().start >> 4..layout.heights().end >> 4;

        let mut block_actors = BTreeMap::<i32, Vec<Compound>>::new();
        for actor in column.block_actors.iter() {
            if let Some(height) = actor.get_int("y") {
                block_actors.entry(height >> 4).or_default().push(actor.clone());
            }
        }

        let mut sub_chunks = BTreeMap::new();
        for y in span.clone().filter_map(|y| i8::try_from(y).ok()) {
            let section = column.section(y).filter(|section| !is_all(section, layout.air()));
            let actors: BlockActors = block_actors.remove(&y.into()).into_iter().flatten().collect();
            if section.is_some() || !actors.is_empty() {
                let mut section = section.cloned().unwrap_or_default();
                section.y = Some(y);
                let payload = Payload::of_sub_chunk(&section, &actors);
                sub_chunks.insert(
                    y.into(),
                    payload.map_err(|error| error.with_note(format_args!("its y is {y}")))?,
                );
            }
        }

        // The border blocks are a byte each, after a byte that counts them.
        let biomes = column.to_biome_payload()?.to_vec();
        let biomes_len = biomes.len() - 1 - column.border_blocks.len();
        let biomes = Payload::new(biomes, biomes_len);
        Ok(Self { span, biomes, sub_chunks, heights: Heights::new(column, stops_light) })
    }

    /// The packet that gives a client the biomes, and has it request the sub-chunks up to the highest that isn't
    /// empty.
    #[must_use]
    pub fn level_chunk(&self, position: ChunkPos, dimension: Dimension) -> LevelChunk {
        let count = self.sub_chunks.last_key_value().map_or(0, |(top, _)| top + 1 - self.span.start);
        LevelChunk {
            position,
            dimension,
            // The game takes no higher limit.
            request_limit: Some(if count > 64 { -1 } else { count }),
            payload: self.biomes.whole.clone(),
            ..LevelChunk::default()
        }
    }

    /// As [`level_chunk`](Self::level_chunk), with the biomes in a blob.
    #[must_use]
    pub fn cached_level_chunk(&self, position: ChunkPos, dimension: Dimension) -> (LevelChunk, CacheBlob) {
        let Payload { start, rest, .. } = self.biomes.clone();
        let packet = self.level_chunk(position, dimension);
        (packet.with_cache_enabled(true).with_blob_ids([start.id]).with_payload(rest), start)
    }

    /// The entry of the sub-chunk at the height `y`, counted in sub-chunks. Its result is `Success`, `AllAir` or
    /// `OutOfBounds`, and its offset is 0.
    #[must_use]
    pub fn entry(&self, y: i32) -> SubChunkEntry {
        if !self.span.contains(&y) {
            return SubChunkEntry::default().with_result(SubChunkResult::OutOfBounds);
        }
        let payload = self.sub_chunks.get(&y).map(|payload| payload.whole.clone());
        let (heights_kind, heights) = self.heights.within(y);
        SubChunkEntry {
            result: if payload.is_some() { SubChunkResult::Success } else { SubChunkResult::AllAir },
            payload,
            heights_kind,
            heights,
            render_heights_kind: heights_kind,
            render_heights: heights,
            ..SubChunkEntry::default()
        }
    }

    /// As [`entry`](Self::entry), with the blocks in a blob if the result is `Success`.
    #[must_use]
    pub fn cached_entry(&self, y: i32) -> (SubChunkEntry, Option<CacheBlob>) {
        match self.sub_chunks.get(&y).cloned() {
            Some(Payload { start, rest, .. }) => {
                (self.entry(y).with_payload(rest).with_blob_id(start.id), Some(start))
            }
            None => (self.entry(y), None),
        }
    }
}

impl Payload {
    fn new(bytes: Vec<u8>, start_len: usize) -> Self {
        let whole = Bytes::from(bytes.into_boxed_slice());
        let (start, rest) = (whole.slice(..start_len), whole.slice(start_len..));
        let start = CacheBlob { id: blob_id(&start), payload: start.into() };
        Self { whole: whole.into(), start, rest: rest.into() }
    }

    fn of_sub_chunk(section: &Section, block_actors: &BlockActors) -> Result<Self> {
        let mut bytes = wire_core::to_vec(section)?;
        let section_len = bytes.len();
        bytes.extend(wire_core::to_vec(block_actors).map_err(|error| error.within("BlockActors"))?);
        Ok(Self::new(bytes, section_len))
    }
}

/// A palette may keep blocks that no cell has any more, so only the cells can tell that it isn't.
fn is_all(section: &Section, block: BlockId) -> bool {
    section.layers.iter().all(|layer| layer.palette() == [block] || layer.iter().all(|cell| cell == block))
}
