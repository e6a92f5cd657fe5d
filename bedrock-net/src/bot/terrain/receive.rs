//! Follows the packets that carry terrain, and asks for what they leave out.

use std::collections::{BTreeSet, HashMap};
use std::mem;

use bedrock_packets::block::BlockChange;
use bedrock_packets::bytes::Bytes;
use bedrock_packets::chunk::{Layout, blob_id};
use bedrock_packets::terrain::{
    CacheBlob, ClientCacheBlobStatus, LevelChunk, NetworkChunkPublisherUpdate, SubChunk, SubChunkEntry,
    SubChunkOffset, SubChunkPos, SubChunkRequest, SubChunkResult,
};
use bedrock_packets::{BlockId, BlockPos, ChunkPos, Dimension, Packet};

use super::Terrain;
use super::chunk::{Change, Payload};
use crate::bot::Items;
use crate::bot::budget::Budget;
use crate::{Error, Result, View};

/// How many chunks beyond the view are kept, though not shown. Servers differ on where its edge is, and never send a
/// chunk again that they think the client has.
const MARGIN: u8 = 2;
/// How many times each sub-chunk of a column is asked for again, on average, if the server couldn't give it.
const RETRIES: usize = 3;
/// The most that the game allows in one packet.
const MAX_OFFSETS: usize = 8192;
const MAX_BLOB_IDS: usize = 4095;
/// The last game whose biomes were flat.
const LAST_OLD_GAME: [u32; 3] = [1, 17, 40];

/// What one packet does to the terrain.
struct Intake<'a> {
    terrain: &'a mut Terrain,
    budget: &'a mut Budget,
    replies: &'a mut Vec<Packet>,
    missing: BTreeSet<u64>,
    found: BTreeSet<u64>,
    /// The first error. The rest of the packet is still taken in.
    outcome: Result<()>,
}

impl Terrain {
    pub(in crate::bot) fn receive(
        &mut self,
        packet: &Packet,
        items: &Items,
        replies: &mut Vec<Packet>,
        budget: &mut Budget,
    ) -> Result<()> {
        match packet {
            Packet::DimensionData(data) if !self.has_started => self.dimensions.define(data),
            Packet::StartGame(start) => {
                if self.is_wanted {
                    self.palette.start(start);
                }
                (self.has_started, self.is_old_world) = (true, is_old(&start.settings.base_game_version));
                self.enter(start.settings.spawn.dimension, budget);
            }
            Packet::ChangeDimension(change) => self.enter(change.dimension, budget),
            Packet::NetworkChunkPublisherUpdate(update) => self.move_view(update, budget),
            _ if !self.is_wanted => {}
            Packet::CreativeContent(content) => {
                if let Err(error) = self.palette.compare_indexes(content, items) {
                    self.enter(self.dimension, budget);
                    return Err(error);
                }
            }
            _ => {
                let (missing, found) = Default::default();
                let mut intake = Intake { terrain: self, budget, replies, missing, found, outcome: Ok(()) };
                let outcome = intake.take(packet, items);
                return intake.finish().and(outcome);
            }
        }
        Ok(())
    }

    fn enter(&mut self, dimension: Dimension, budget: &mut Budget) {
        (self.dimension, self.view) = (dimension, None);
        self.waiting.clear();
        budget.release(mem::take(&mut self.chunks).values().map(|chunk| chunk.size).sum());
    }

    fn move_view(&mut self, update: &NetworkChunkPublisherUpdate, budget: &mut Budget) {
        let view = View::around(update.center, u8::try_from(update.radius.div_ceil(16)).unwrap_or(u8::MAX));
        if self.view.replace(view).is_some_and(|old| (old.center, old.radius) == (view.center, view.radius)) {
            return;
        }
        let kept = View::around(update.center, view.radius.saturating_add(MARGIN));
        for (position, chunk) in self.chunks.extract_if(|position, _| !kept.is_in_circle(*position)) {
            self.waiting.remove(&position);
            budget.release(chunk.size);
        }
    }

    fn layout(&self) -> Result<Layout> {
        let (dimension, air) = (self.dimension, self.palette.air()?);
        let is_low =
            self.is_old_world && dimension == Dimension::OVERWORLD && !self.dimensions.is_defined(dimension);
        let layout =
            if is_low { Layout::new(0..256, air)? } else { self.dimensions.layout(dimension, air)? };
        Ok(layout.with_flat_biomes(self.is_old_world))
    }
}

/// The version may also be `*` or empty, for the client's own.
fn is_old(base_game_version: &str) -> bool {
    let numbers: Option<Vec<u32>> =
        base_game_version.split('.').take(3).map(|part| part.parse().ok()).collect();
    numbers.is_some_and(|numbers| numbers.len() > 1 && *numbers <= LAST_OLD_GAME[..])
}

impl Intake<'_> {
    fn take(&mut self, packet: &Packet, items: &Items) -> Result<()> {
        match packet {
            Packet::LevelChunk(chunk) => self.take_column(chunk, items),
            Packet::SubChunk(answer) => self.take_sub_chunks(answer),
            Packet::ClientCacheMissResponse(answer) => self.take_blobs(&answer.blobs),
            Packet::UpdateBlock(it) => self.set_block(it.layer, it.position, it.block),
            Packet::UpdateBlockSynced(it) => self.set_block(it.layer, it.position, it.block),
            Packet::UpdateSubChunkBlocks(it) => {
                for (layer, changes) in [(0, &it.blocks), (1, &it.extra_blocks)] {
                    for BlockChange { position, block, .. } in changes {
                        self.set_block(layer, *position, *block)?;
                    }
                }
                Ok(())
            }
            Packet::BlockActorData(it) => {
                let (position, nbt) = (it.position, it.data.as_bytes().to_vec());
                self.change(position.chunk(), Change::BlockActor { position, nbt })
            }
            _ => Ok(()),
        }
    }

    /// A server keeps each blob that it names until it hears of it, also one of a chunk that the bot has no use for.
    fn finish(self) -> Result<()> {
        let (mut missing, mut found) =
            (self.missing.into_iter().peekable(), self.found.into_iter().peekable());
        while missing.peek().or(found.peek()).is_some() {
            let missing = Vec::from_iter(missing.by_ref().take(MAX_BLOB_IDS));
            let found = Vec::from_iter(found.by_ref().take(MAX_BLOB_IDS - missing.len()));
            self.replies
                .push(ClientCacheBlobStatus::default().with_missing(missing).with_found(found).into());
        }
        self.outcome
    }

    fn take_column(&mut self, packet: &LevelChunk, items: &Items) -> Result<()> {
        let ids = if packet.cache_enabled { &*packet.blob_ids } else { &[] };
        let (position, payload) = (packet.position, self.payload(ids, &packet.payload));
        if packet.dimension != self.terrain.dimension {
            return Ok(());
        }
        self.terrain.palette.check(items)?;
        let layout = self.terrain.layout()?;
        if packet.is_biome_update {
            return self.change(position, Change::Biomes { payload, layout });
        }
        // Mojang's limit is the index of the highest sub-chunk, and Dragonfly's a count. One more than the limit suits both.
        let count =
            packet.request_limit.map_or(0, |limit| usize::try_from(limit).map_or(usize::MAX, |it| it + 1));
        let heights = layout.heights().step_by(16).filter_map(|height| i8::try_from(height >> 4).ok());
        let awaited: BTreeSet<i8> = heights.take(count).collect();
        let offsets = Vec::from_iter(awaited.iter().map(|&y| SubChunkOffset { x: 0, y, z: 0 }));
        self.request(SubChunkPos { x: position.x, y: 0, z: position.z }, &offsets);
        self.terrain.chunks.entry(position).or_default().retries = RETRIES * awaited.len();
        self.change(position, Change::Column { payload, count: packet.sub_chunk_count, layout, awaited })
    }

    fn take_sub_chunks(&mut self, packet: &SubChunk) -> Result<()> {
        let mut again = Vec::new();
        for entry in &packet.entries {
            let payload = (entry.result == SubChunkResult::Success).then(|| {
                let id = entry.blob_id.filter(|_| packet.cache_enabled);
                self.payload(id.as_slice(), entry.payload.as_deref().unwrap_or_default())
            });
            let place = place_of(packet.center, entry).filter(|_| packet.dimension == self.terrain.dimension);
            let Some((position, y)) = place else { continue };
            if matches!(
                entry.result,
                SubChunkResult::Success | SubChunkResult::AllAir | SubChunkResult::OutOfBounds
            ) {
                self.change(position, Change::SubChunk { y, payload })?;
            } else if let Some(chunk) =
                self.terrain.chunks.get_mut(&position).filter(|chunk| chunk.retries > 0)
            {
                chunk.retries -= 1;
                again.push(entry.offset);
            }
        }
        self.request(packet.center, &again);
        Ok(())
    }

    fn take_blobs(&mut self, sent: &[CacheBlob]) -> Result<()> {
        let mut blobs = HashMap::new();
        for CacheBlob { id, payload, .. } in sent {
            if blob_id(payload) != *id {
                self.note(Err(Error::malformed(format_args!("the blob {id} doesn't have that hash"))));
                continue;
            }
            let blob = Bytes::copy_from_slice(payload);
            if let Some(cache) = &self.terrain.cache {
                cache.insert(*id, blob.clone());
            }
            blobs.insert(*id, blob);
        }
        for position in Vec::from_iter(self.terrain.waiting.iter().copied()) {
            if let Some(chunk) = self.terrain.chunks.get_mut(&position) {
                chunk.supply(&blobs);
            }
            self.settle(position)?;
        }
        Ok(())
    }

    /// The game has two layers.
    fn set_block(&mut self, layer: u32, position: BlockPos, id: BlockId) -> Result<()> {
        let Ok(layer @ ..2) = u8::try_from(layer) else { return Ok(()) };
        self.change(position.chunk(), Change::Block { layer, position, id })
    }

    fn payload(&mut self, ids: &[u64], rest: &[u8]) -> Payload {
        let blobs = ids.iter().map(|&id| {
            let blob = self.terrain.cache.as_ref().and_then(|cache| cache.get(id));
            if blob.is_some() { &mut self.found } else { &mut self.missing }.insert(id);
            (id, blob)
        });
        Payload { blobs: blobs.collect(), rest: rest.to_vec() }
    }

    fn request(&mut self, center: SubChunkPos, offsets: &[SubChunkOffset]) {
        let request = SubChunkRequest::default().with_dimension(self.terrain.dimension).with_center(center);
        self.replies
            .extend(offsets.chunks(MAX_OFFSETS).map(|part| request.clone().with_offsets(part).into()));
    }

    /// It fails only once the memory limit is exceeded, which ends the packet.
    fn change(&mut self, position: ChunkPos, change: Change) -> Result<()> {
        let Some(chunk) = self.terrain.chunks.get_mut(&position) else { return Ok(()) };
        chunk.queue(change);
        self.settle(position)
    }

    fn settle(&mut self, position: ChunkPos) -> Result<()> {
        let Terrain { chunks, palette, waiting, .. } = &mut *self.terrain;
        let Some(chunk) = chunks.get_mut(&position) else { return Ok(()) };
        let outcome = chunk.settle(palette, self.budget);
        if chunk.is_waiting() {
            waiting.insert(position);
        } else {
            waiting.remove(&position);
        }
        self.budget.check()?;
        let ChunkPos { x, z } = position;
        self.note(
            outcome.map_err(|error| Error::caused(error.kind(), format_args!("the chunk {x}, {z}"), error)),
        );
        Ok(())
    }

    fn note(&mut self, outcome: Result<()>) {
        if self.outcome.is_ok() {
            self.outcome = outcome;
        }
    }
}

fn place_of(center: SubChunkPos, SubChunkEntry { offset, .. }: &SubChunkEntry) -> Option<(ChunkPos, i8)> {
    let position =
        ChunkPos::new(center.x.checked_add(offset.x.into())?, center.z.checked_add(offset.z.into())?);
    Some((position, center.y.checked_add(offset.y.into())?.try_into().ok()?))
}
