//! One column, and the changes to it that wait for a blob.

use std::collections::{BTreeSet, HashMap, VecDeque};
use std::mem;

use bedrock_packets::bytes::Bytes;
use bedrock_packets::chunk::{Column, Layout, SubChunkPayload};
use bedrock_packets::nbt::{Compound, RawNbt};
use bedrock_packets::{BlockId, BlockPos};

use super::palette::Palette;
use crate::Result;
use crate::bot::budget::{Budget, size_of_compound};

/// What a block actor's place in its column is charged.
const BLOCK_ACTOR_SIZE: usize = 256;
/// What a column is charged apart from its sub-chunks and its biomes, and what each storage of those is apart from its
/// cells.
const COLUMN_SIZE: usize = 1024;
const STORAGE_SIZE: usize = 192;

#[derive(Default)]
pub(super) struct Chunk {
    /// Its block ids are hashes.
    pub(super) column: Option<Column>,
    /// The sub-chunks of the column that are yet to come.
    pub(super) awaited: BTreeSet<i8>,
    /// How many more times a sub-chunk that the server couldn't give is asked for.
    pub(super) retries: usize,
    /// A blob shows the column as it was when the server named the blob, so later changes wait behind it.
    queue: VecDeque<Change>,
    queue_size: usize,
    block_actors_size: usize,
    pub(super) size: usize,
}

pub(super) enum Change {
    Column {
        payload: Payload,
        count: u32,
        layout: Layout,
        awaited: BTreeSet<i8>,
    },
    Biomes {
        payload: Payload,
        layout: Layout,
    },
    /// With no payload it is all air.
    SubChunk {
        y: i8,
        payload: Option<Payload>,
    },
    Block {
        layer: u8,
        position: BlockPos,
        id: BlockId,
    },
    BlockActor {
        position: BlockPos,
        nbt: Vec<u8>,
    },
}

/// The blobs that it starts with, each `None` until the server has sent it, and the rest.
pub(super) struct Payload {
    pub(super) blobs: Vec<(u64, Option<Bytes>)>,
    pub(super) rest: Vec<u8>,
}

impl Payload {
    fn join(self) -> Vec<u8> {
        let mut parts = Vec::from_iter(self.blobs.iter().filter_map(|(_, blob)| blob.as_deref()));
        parts.push(&self.rest);
        if parts.len() == 1 { self.rest } else { parts.concat() }
    }
}

impl Change {
    fn blobs(&mut self) -> &mut [(u64, Option<Bytes>)] {
        self.payload().map_or(&mut [], |payload| &mut payload.blobs)
    }

    fn payload(&mut self) -> Option<&mut Payload> {
        match self {
            Self::Column { payload, .. } | Self::Biomes { payload, .. } => Some(payload),
            Self::SubChunk { payload, .. } => payload.as_mut(),
            Self::Block { .. } | Self::BlockActor { .. } => None,
        }
    }

    /// A blob counts each time that it is named, since each will be decoded.
    fn size(&mut self) -> usize {
        let blobs = self.blobs().iter().map(|blob| size_of_val(blob) + blob.1.as_ref().map_or(0, Bytes::len));
        let blobs: usize = blobs.sum();
        let rest = match self {
            Self::BlockActor { nbt, .. } => nbt.len(),
            other => other.payload().map_or(0, |payload| payload.rest.len()),
        };
        size_of::<Self>() + blobs + rest
    }
}

impl Chunk {
    /// Whether it has changes that wait for a blob.
    pub(super) fn is_waiting(&self) -> bool {
        !self.queue.is_empty()
    }

    pub(super) fn queue(&mut self, mut change: Change) {
        if let Change::Column { .. } = change {
            (self.queue, self.queue_size) = (VecDeque::new(), 0);
        }
        self.queue_size += change.size();
        self.queue.push_back(change);
    }

    pub(super) fn supply(&mut self, blobs: &HashMap<u64, Bytes>) {
        for (id, blob) in self.queue.iter_mut().flat_map(Change::blobs).filter(|(_, blob)| blob.is_none()) {
            *blob = blobs.get(id).cloned();
            self.queue_size += blob.as_ref().map_or(0, Bytes::len);
        }
    }

    /// Makes the changes that have their blobs. One that fails doesn't keep the others back.
    pub(super) fn settle(&mut self, palette: &Palette, budget: &mut Budget) -> Result<()> {
        let mut outcome = Ok(());
        loop {
            self.charge(budget)?;
            let is_ready =
                self.queue.front_mut().is_some_and(|it| it.blobs().iter().all(|blob| blob.1.is_some()));
            let Some(mut change) = is_ready.then(|| self.queue.pop_front()).flatten() else { break };
            self.queue_size -= change.size();
            outcome = outcome.and(self.apply(change, palette));
        }
        if self.queue.is_empty() {
            self.queue.shrink_to(1);
        }
        outcome
    }

    fn apply(&mut self, change: Change, palette: &Palette) -> Result<()> {
        match change {
            Change::Column { payload, count, layout, awaited } => {
                (self.column, self.awaited, self.block_actors_size) = (None, awaited, 0);
                let column = self.column.insert(Column::decode(&payload.join(), count, layout)?);
                self.block_actors_size = column.block_actors.iter().map(size_of_block_actor).sum();
                palette.to_hashes(|map| column.map_block_ids(map))
            }
            Change::Biomes { payload, layout } => {
                self.set_biomes(Column::decode(&payload.join(), 0, layout)?, palette)
            }
            Change::SubChunk { y, payload } => self.set_sub_chunk(y, payload, palette),
            Change::Block { layer, position, mut id } => {
                let outcome = palette.to_hashes(|map| id = map(id));
                self.set_block(layer, position, id, palette).and(outcome)
            }
            Change::BlockActor { position, nbt } => {
                let actor = wire_core::from_slice::<RawNbt>(&nbt)?.to_compound()?;
                self.set_block_actor(position, Some(actor));
                Ok(())
            }
        }
    }

    /// The column, if it has the sub-chunk of this position. One that is yet to come will have any change made to it.
    pub(super) fn column_at(&self, position: BlockPos) -> Option<&Column> {
        let is_there = i8::try_from(position.y >> 4).is_ok_and(|y| !self.awaited.contains(&y));
        self.column.as_ref().filter(|column| is_there && column.layout().heights().contains(&position.y))
    }

    fn set_biomes(&mut self, mut new: Column, palette: &Palette) -> Result<()> {
        let Some(old) = &mut self.column else { return Ok(()) };
        palette.to_hashes(|map| new.map_block_ids(map))?;
        old.sections().try_for_each(|(y, section)| new.set_section(y, section.clone()))?;
        new.block_actors = mem::take(&mut old.block_actors);
        *old = new;
        Ok(())
    }

    /// As in the game, only a sub-chunk that is awaited is taken.
    fn set_sub_chunk(&mut self, y: i8, payload: Option<Payload>, palette: &Palette) -> Result<()> {
        let Some(column) = self.column.as_mut().filter(|_| self.awaited.contains(&y)) else { return Ok(()) };
        let Some(payload) = payload else {
            self.awaited.remove(&y);
            return Ok(());
        };
        let SubChunkPayload { mut section, block_actors, .. } = wire_core::from_slice(&payload.join())?;
        let outcome = palette.to_hashes(|map| section.map_block_ids(map));
        column.set_section(y, section)?;
        self.awaited.remove(&y);
        for actor in block_actors.iter() {
            if let [Some(x), Some(y), Some(z)] = ["x", "y", "z"].map(|axis| actor.get_int(axis)) {
                self.set_block_actor(BlockPos::new(x, y, z), Some(actor.clone()));
            }
        }
        outcome
    }

    /// A block actor goes with its block, and stays through a change of the block's states.
    fn set_block(&mut self, layer: u8, position: BlockPos, id: BlockId, palette: &Palette) -> Result<()> {
        let Some(old) = self.column_at(position).and_then(|column| column.block(position)) else {
            return Ok(());
        };
        let name = |id| palette.states().state(id).map(|state| &state.name);
        if layer == 0 && name(old) != name(id) {
            self.set_block_actor(position, None);
        }
        let Some(column) = &mut self.column else { return Ok(()) };
        Ok(column.set_block_in_layer(layer, position, id)?)
    }

    fn set_block_actor(&mut self, position: BlockPos, actor: Option<Compound>) {
        let is_there = self.column_at(position).is_some();
        let Some(Column { block_actors, .. }) = self.column.as_mut().filter(|_| is_there) else { return };
        let old = match actor {
            Some(actor) => block_actors.insert(position, actor),
            None => block_actors.remove(position),
        };
        self.block_actors_size += block_actors.get(position).map_or(0, size_of_block_actor);
        self.block_actors_size -= old.as_ref().map_or(0, size_of_block_actor);
    }

    fn charge(&mut self, budget: &mut Budget) -> Result<()> {
        let storage = |bits: u8, palette: usize| STORAGE_SIZE + usize::from(bits) * 4096 / 8 + palette * 4;
        let mut size = COLUMN_SIZE + self.queue_size + self.block_actors_size;
        if let Some(column) = &self.column {
            for layer in column.sections().flat_map(|(_, section)| &section.layers) {
                size += storage(layer.bits(), layer.palette().len());
                size += layer.states().map(|(_, state)| size_of_compound(state)).sum::<usize>();
            }
            size += column.biomes().iter().map(|it| storage(it.bits(), it.palette().len())).sum::<usize>();
        }
        budget.set(&mut self.size, size)
    }
}

fn size_of_block_actor(actor: &Compound) -> usize {
    BLOCK_ACTOR_SIZE + size_of_compound(actor)
}
