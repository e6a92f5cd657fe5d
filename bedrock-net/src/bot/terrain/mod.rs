//! The blocks in a bot's view.

mod cache;
mod chunk;
mod nearest;
mod palette;
mod receive;

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::sync::Arc;

use bedrock_packets::chunk::Column;
use bedrock_packets::nbt::Compound;
use bedrock_packets::{BlockId, BlockPos, ChunkPos, Dimension};
pub use cache::BlobCache;
pub(super) use cache::ServerCache;
use chunk::Chunk;
use palette::Palette;

use crate::dimensions::Dimensions;
use crate::{BlockState, BlockStates, GameData, View};

/// The blocks in a bot's view. Their ids are [hashes](bedrock_packets::chunk::block_hash), however the server numbers them.
///
/// A block that is out of view, or that the server is yet to send, is unknown and never taken for air.
pub struct Terrain {
    palette: Palette,
    is_wanted: bool,
    pub(super) cache: Option<ServerCache>,
    dimensions: Dimensions,
    dimension: Dimension,
    has_started: bool,
    /// Whether the world is of a game whose biomes were flat, and whose overworld was lower.
    is_old_world: bool,
    view: Option<View>,
    chunks: HashMap<ChunkPos, Chunk>,
    /// The chunks that wait for a blob.
    waiting: HashSet<ChunkPos>,
}

impl Terrain {
    /// The name and the states of a block, if it is known and the game data has it.
    #[must_use]
    pub fn block(&self, position: impl Into<BlockPos>) -> Option<&BlockState> {
        self.states().state(self.block_id(position)?)
    }

    /// The hash of a block, if it is known.
    #[must_use]
    pub fn block_id(&self, position: impl Into<BlockPos>) -> Option<BlockId> {
        let position = position.into();
        self.chunk(position.chunk())?.column_at(position)?.block(position)
    }

    /// The NBT of a sign, a chest or the like.
    #[must_use]
    pub fn block_actor(&self, position: impl Into<BlockPos>) -> Option<&Compound> {
        let position = position.into();
        self.chunk(position.chunk())?.column_at(position)?.block_actors.get(position)
    }

    /// A whole column, with its biomes and the water in its blocks, once all its sub-chunks have come.
    #[must_use]
    pub fn column(&self, position: ChunkPos) -> Option<&Column> {
        self.chunk(position).filter(|chunk| chunk.awaited.is_empty())?.column.as_ref()
    }

    /// All the whole [columns](Self::column), in no order.
    pub fn columns(&self) -> impl Iterator<Item = (ChunkPos, &Column)> {
        self.chunks.keys().filter_map(|position| Some((*position, self.column(*position)?)))
    }

    /// The dimension that the bot is in.
    #[must_use]
    pub fn dimension(&self) -> Dimension {
        self.dimension
    }

    /// The states of the game data's blocks, and of those that the server defines.
    #[must_use]
    pub fn states(&self) -> &BlockStates {
        self.palette.states()
    }

    /// Without data, it keeps nothing.
    pub(super) fn new(data: Option<Arc<GameData>>) -> Self {
        Self {
            is_wanted: data.is_some(),
            palette: Palette::new(data.unwrap_or_default()),
            cache: None,
            dimensions: Dimensions::default(),
            dimension: Dimension::OVERWORLD,
            has_started: false,
            is_old_world: false,
            view: None,
            chunks: HashMap::new(),
            waiting: HashSet::new(),
        }
    }

    pub(super) fn has_cache(&self) -> bool {
        self.is_wanted && self.cache.is_some()
    }

    /// A chunk beyond the view may be out of date, since a server sends no changes to it.
    fn chunk(&self, position: ChunkPos) -> Option<&Chunk> {
        self.chunks.get(&position).filter(|_| self.view.is_none_or(|view| view.is_in_circle(position)))
    }
}

impl fmt::Debug for Terrain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Terrain")
            .field("dimension", &self.dimension)
            .field("columns", &self.columns().count())
            .finish_non_exhaustive()
    }
}
