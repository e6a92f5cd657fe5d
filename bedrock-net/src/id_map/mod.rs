//! Takes the ids of blocks and items from one game to another.

mod blocks;
mod items;

use std::sync::Arc;

use bedrock_packets::item::ItemRegistry;
use bedrock_packets::{BlockId, ItemId, Packet, PacketInfo};
pub use blocks::BlockIds;
pub(crate) use blocks::BlockMap;
use items::ItemMap;

use crate::{GameData, Result};

/// What stands in for a block or an item that a game lacks: the first of these that it has. The game's own "update!"
/// block is solid, and plainly not what was meant.
const STAND_INS: [&str; 2] = ["minecraft:info_update", "minecraft:stone"];

/// Takes the ids of blocks and items from one game to another, by their names and states. It is cheap to clone.
///
/// A state that the other game lacks becomes the state of the same block that has the most in common with it. A block
/// or an item that it lacks altogether becomes a [stand-in](Self::with_stand_ins).
///
/// ```
/// use bedrock_net::{GameData, IdMap};
/// use bedrock_packets::nbt::Compound;
///
/// let (mut newer, older) = (GameData::built_in(), GameData::built_in());
/// let moss = newer.blocks.insert("minecraft:moss_block", Compound::new())?;
///
/// let stand_in = IdMap::new(&newer, &older).block(moss);
/// assert_eq!(older.blocks.state(stand_in).unwrap().name, "minecraft:stone");
/// # Ok::<(), bedrock_net::Error>(())
/// ```
///
/// The default changes no id.
#[derive(Clone, Debug, Default)]
pub struct IdMap {
    /// `None` where the ids are the same.
    blocks: Option<Arc<BlockMap>>,
    items: Option<Arc<ItemMap>>,
}

impl IdMap {
    /// For two worlds whose block ids are hashes. A hash that `from` doesn't know stays, as a custom block's should.
    #[must_use]
    pub fn new(from: &GameData, to: &GameData) -> Self {
        Self::of_games(from, BlockMap::of_hashes(&from.blocks, &to.blocks), to)
    }

    /// For worlds that may number their blocks by index.
    ///
    /// # Errors
    ///
    /// If game data that is to give indexes lacks a whole game's block states.
    pub fn between(from: (&GameData, BlockIds), to: (&GameData, BlockIds)) -> Result<Self> {
        let blocks = BlockMap::new((&from.0.blocks, from.1), (&to.0.blocks, to.1))?;
        Ok(Self::of_games(from.0, blocks, to.0))
    }

    fn of_games(from: &GameData, blocks: BlockMap, to: &GameData) -> Self {
        Self::of_blocks(blocks.into()).with_items(&from.items, &to.items)
    }

    pub(crate) fn of_blocks(blocks: Arc<BlockMap>) -> Self {
        Self { blocks: Some(blocks), items: None }
    }

    pub(crate) fn with_items(self, from: &ItemRegistry, to: &ItemRegistry) -> Self {
        Self { items: ItemMap::new(from, to).map(Arc::new), ..self }
    }

    /// How many items the other game lacks, and the name of one.
    pub(crate) fn lacking_items(&self) -> Option<(usize, &str)> {
        let names = &self.items.as_ref()?.lacking;
        Some((names.len(), names.iter().min()?))
    }

    pub(crate) fn is_identity(&self) -> bool {
        self.blocks.is_none() && self.items.is_none()
    }

    /// Sets what stands in for a block or an item that the other game lacks, by their ids there. By default it is
    /// `minecraft:info_update`, or stone for game data that lacks that too.
    #[must_use]
    pub fn with_stand_ins(mut self, block: BlockId, item: ItemId) -> Self {
        if let Some(blocks) = &mut self.blocks {
            Arc::make_mut(blocks).stand_in = block;
        }
        if let Some(items) = &mut self.items {
            Arc::make_mut(items).stand_in = item;
        }
        self
    }

    /// A block's id in the other game.
    #[must_use]
    pub fn block(&self, id: BlockId) -> BlockId {
        self.blocks.as_ref().map_or(id, |blocks| blocks.get(id))
    }

    /// An item's id in the other game.
    #[must_use]
    pub fn item(&self, id: ItemId) -> ItemId {
        self.items.as_ref().map_or(id, |items| items.get(id))
    }

    /// Whether [`apply`](Self::apply) can change a packet with this id. Any other can be passed on undecoded.
    #[must_use]
    pub fn reaches(&self, packet_id: u16) -> bool {
        let holds = |is_mapped: bool, ids: fn(&PacketInfo) -> bool| {
            is_mapped && PacketInfo::by_id(packet_id).is_some_and(ids)
        };
        holds(self.blocks.is_some(), PacketInfo::holds_block_ids)
            || holds(self.items.is_some(), PacketInfo::holds_item_ids)
    }

    /// Maps every block and item in a packet. The creative inventory and the recipes get no stand-ins: they lose what
    /// needs an item that the other game lacks. An `ItemRegistry` isn't for mapping, so send the other game's own.
    ///
    /// # Errors
    ///
    /// If [`Packet::map_block_ids`] refuses the packet, as it does malformed or cached terrain.
    pub fn apply(&self, packet: &mut Packet) -> Result<()> {
        if let Some(blocks) = &self.blocks {
            blocks.apply(packet)?;
        }
        if let Some(items) = &self.items {
            items.apply(packet);
        }
        Ok(())
    }
}
