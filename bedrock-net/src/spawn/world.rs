//! What a server sends every player on the way in.

use std::collections::HashMap;
use std::fmt;
use std::sync::{Arc, OnceLock};

use bedrock_packets::ItemId;
use bedrock_packets::item::CreativeItem;
use bedrock_packets::world::DimensionData;

use super::ResourcePack;
use super::registries::Registries;
use crate::GameData;
use crate::data::{FULL_STACK, stack_limit};

/// What a server sends every player on the way in, apart from its own `StartGame` and the terrain. It is cheap to
/// clone, and its clones share the compressed registries, so make it once.
#[derive(Clone)]
pub struct World {
    data: Arc<GameData>,
    stack_limits: Arc<OnceLock<HashMap<ItemId, u16>>>,
    pub(super) registries: Arc<Registries>,
    pub(super) packs: Vec<ResourcePack>,
    pub(super) requires_packs: bool,
    pub(super) dimensions: Option<Arc<DimensionData>>,
    pub(super) max_radius: u8,
}

impl World {
    /// A world with no packs, the usual heights, and a view of at most 8 chunks.
    #[must_use]
    pub fn new(data: impl Into<Arc<GameData>>) -> Self {
        Self {
            data: data.into(),
            stack_limits: Arc::default(),
            registries: Arc::default(),
            packs: Vec::new(),
            requires_packs: false,
            dimensions: None,
            max_radius: 8,
        }
    }

    /// Adds a resource pack, after the others in the stack. If one of them has its UUID and version, it takes that
    /// one's place.
    #[must_use]
    pub fn with_pack(mut self, pack: ResourcePack) -> Self {
        match self.packs.iter_mut().find(|known| known.info().id == pack.info().id) {
            Some(known) => *known = pack,
            None => self.packs.push(pack),
        }
        self
    }

    /// Whether the game tells a player who declines the packs to leave.
    #[must_use]
    pub fn with_required_packs(self, requires_packs: bool) -> Self {
        Self { requires_packs, ..self }
    }

    /// Changes the heights of dimensions.
    #[must_use]
    pub fn with_dimensions(self, dimensions: DimensionData) -> Self {
        Self { dimensions: Some(dimensions.into()), ..self }
    }

    /// Sets the furthest that a player may see, in chunks. It is at least 1.
    #[must_use]
    pub fn with_max_radius(self, chunks: u8) -> Self {
        Self { max_radius: chunks.max(1), ..self }
    }

    /// The registries and the block states.
    #[must_use]
    pub fn data(&self) -> &GameData {
        &self.data
    }

    /// How many of an item fit in a slot: what its components say, or else what the game has built in for its name.
    /// It is 64 for any other.
    #[must_use]
    pub fn stack_limit(&self, item: ItemId) -> u16 {
        let all = || self.data.items.items.iter().map(|item| (item.id, stack_limit(item))).collect();
        self.stack_limits.get_or_init(all).get(&item).copied().unwrap_or(FULL_STACK)
    }

    /// An item of the creative inventory, as a player was sent it whose block ids are of this kind.
    pub(crate) fn creative_item(&self, id: u32, has_indexes: bool) -> Option<&CreativeItem> {
        let items = &self.registries.creative_content(has_indexes, &self.data).ok()?.items;
        // The ids nearly always count from 1.
        let usual = (id as usize).checked_sub(1).and_then(|index| items.get(index));
        usual.into_iter().chain(items).find(|item| item.id == id)
    }
}

/// Leaves out what is worked out from the data, which can be thousands of recipes.
impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("World")
            .field("data", &self.data)
            .field("packs", &self.packs)
            .field("requires_packs", &self.requires_packs)
            .field("dimensions", &self.dimensions)
            .field("max_radius", &self.max_radius)
            .finish_non_exhaustive()
    }
}
