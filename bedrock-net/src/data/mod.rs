//! The game's registries and block states, which a server must bring.

mod block_ids;
mod blocks;
mod built_in;
mod cloudburst;
mod custom_blocks;
mod gaps;
mod items;
mod longest;
mod order;
mod packets;
mod recording;
mod stack_limits;

use std::fmt;
use std::path::Path;

use bedrock_packets::Version;
use bedrock_packets::actor::{AvailableActorIdentifiers, SyncActorProperty};
use bedrock_packets::biome::BiomeDefinitionList;
use bedrock_packets::block::VoxelShapes;
use bedrock_packets::crafting::CraftingData;
use bedrock_packets::item::{CreativeContent, ItemRegistry, TrimData};
use bedrock_packets::structure::JigsawStructureData;
use bedrock_packets::world::CustomBlock;
pub(crate) use block_ids::Renumbered;
pub use blocks::{BlockState, BlockStates};
pub use built_in::{flat_chunk, flat_column};
pub(crate) use custom_blocks::{add_custom_block, is_custom};
pub(crate) use items::block_name;
pub(crate) use longest::Longest;
pub(crate) use stack_limits::{FULL_STACK, stack_limit};

use crate::Result;

/// The registries that a server sends each player, and the block states. They are Mojang's, so this crate has only a
/// handful: load the rest from a folder.
///
/// They change with the game. A server for several games keeps one for each, and chooses by the player's version.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct GameData {
    /// Each item's name, id and components.
    pub items: ItemRegistry,
    /// Each biome's name, climate and tags.
    pub biomes: BiomeDefinitionList,
    /// The kinds of actor.
    pub actors: AvailableActorIdentifiers,
    /// The properties of each kind of actor that has any, such as a cow's variant.
    pub actor_properties: Vec<SyncActorProperty>,
    /// The creative inventory.
    pub creative_content: CreativeContent,
    /// What can be crafted, smelted and brewed.
    pub recipes: CraftingData,
    /// The patterns and materials of armour trims.
    pub trims: TrimData,
    /// Whether the block ids in the creative inventory and the recipes are indexes rather than hashes, as they are in
    /// packets from a server that used indexes.
    pub block_ids_are_indexes: bool,
    /// For clients that generate structures.
    pub jigsaw_structures: JigsawStructureData,
    /// The shapes by which blocks hide their neighbours' faces.
    pub voxel_shapes: VoxelShapes,
    /// The game's own blocks that exist only if `StartGame` defines them, as some do from game 1.26.50.
    pub block_definitions: Vec<CustomBlock>,
    /// Names and states to ids, and back.
    pub blocks: BlockStates,
}

impl GameData {
    /// Enough for a flat world: air, bedrock, stone, dirt and grass, the plains, and players. The creative inventory
    /// has those blocks, except in a world whose block ids are indexes.
    #[must_use]
    pub fn built_in() -> Self {
        built_in::data()
    }

    /// Loads a checkout of CloudburstMC/Data, at the commit for your game.
    ///
    /// It reads `runtime_item_states.json`, `item_components.nbt`, `stripped_biome_definitions.json`,
    /// `entity_identifiers.dat`, `block_palette.nbt` and, if they are there, `creative_items.json`, `recipes.json`,
    /// `entity_properties.nbt`, `data_driven_blocks.nbt`, `voxel_shapes.json` and `jigsaw_structure_data.nbt`. It
    /// blocks while it does.
    ///
    /// No file has the materials of trims, or the ingredients that unlock a recipe. The recipes' ids count from 1.
    ///
    /// # Errors
    ///
    /// If a file is missing or malformed, or doesn't match another. The error names it, and the entry.
    pub fn from_cloudburst(folder: impl AsRef<Path>) -> Result<Self> {
        cloudburst::load(folder.as_ref())
    }

    /// Loads packets that a server of this version sent, each in a file of its own and starting with its header.
    ///
    /// It reads `item_registry.bin`, `biome_definition_list.bin` and `available_actor_identifiers.bin` and, if they are
    /// there, `creative_content.bin`, `crafting_data.bin`, `trim_data.bin`, `jigsaw_structure_data.bin`,
    /// `voxel_shapes.bin`, each `sync_actor_property*.bin`, and `start_game.bin` for its block definitions and its kind
    /// of block id. No packet has the block states, so they are the built-in ones. It blocks while it reads.
    ///
    /// # Errors
    ///
    /// If a file is missing, or doesn't hold its packet at this version. The error names it.
    pub fn from_packets(folder: impl AsRef<Path>, version: Version) -> Result<Self> {
        packets::load(folder.as_ref(), version)
    }

    /// Loads the same packets from a [recording](bedrock_packets::recording) of a join, which may be cut short.
    ///
    /// Of several joins, the last that has an `ItemRegistry`, a `BiomeDefinitionList` and an
    /// `AvailableActorIdentifiers` counts. If the server sent a packet twice in it, the longer one counts, and of an
    /// actor's properties the later. It blocks while it reads, and keeps only those packets.
    ///
    /// # Errors
    ///
    /// If the file isn't a recording, is damaged, or has a version that this crate lacks. If no join has those three
    /// packets, or one that counts doesn't decode. The error names the packet or the record.
    pub fn from_recording(path: impl AsRef<Path>) -> Result<Self> {
        recording::load(path.as_ref())
    }
}

impl fmt::Debug for GameData {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GameData")
            .field("items", &self.items.items.len())
            .field("biomes", &self.biomes.biomes.len())
            .field("blocks", &self.blocks)
            .finish_non_exhaustive()
    }
}
