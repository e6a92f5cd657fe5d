//! The game's registries and block states, which a server must bring.

mod blocks;
mod built_in;
mod cloudburst;
mod packets;
mod recording;

use std::fmt;
use std::path::Path;

use bedrock_packets::Version;
use bedrock_packets::actor::AvailableActorIdentifiers;
use bedrock_packets::biome::BiomeDefinitionList;
use bedrock_packets::block::VoxelShapes;
use bedrock_packets::item::{CreativeContent, ItemRegistry};
use bedrock_packets::structure::JigsawStructureData;
use bedrock_packets::world::CustomBlock;
pub use blocks::{BlockState, BlockStates};
pub use built_in::flat_chunk;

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
    /// The creative inventory.
    pub creative_content: CreativeContent,
    /// For clients that generate structures.
    pub jigsaw_structures: JigsawStructureData,
    /// The shapes by which blocks hide their neighbours' faces.
    pub voxel_shapes: VoxelShapes,
    /// The game's own blocks that exist only if `StartGame` defines them, as some do from game 1.26.50.
    pub block_definitions: Vec<CustomBlock>,
    /// Names and states to ids, and back.
    pub blocks: BlockStates,
}

/// Fewer than any game has, and more than a stand-in for its data has.
const FEW_ITEMS: usize = 1000;
const FEW_BIOMES: usize = 50;
const FEW_ACTORS: usize = 50;

/// How many items each game has, by the first and the last version that speaks for it.
const ITEM_COUNTS: [(usize, Version, Version); 3] = [
    (1976, Version::V2168, Version::V2169),
    (2076, Version::V2193, Version::V2193),
    (2080, Version::V2207, Version::V2225),
];

impl GameData {
    /// Enough for a flat world: air, bedrock, stone, dirt and grass, the plains, and players.
    #[must_use]
    pub fn built_in() -> Self {
        built_in::data()
    }

    /// Loads a checkout of CloudburstMC/Data, at the commit for your game.
    ///
    /// It reads `runtime_item_states.json`, `item_components.nbt`, `stripped_biome_definitions.json`,
    /// `entity_identifiers.dat`, `block_palette.nbt` and, if it is there, `data_driven_blocks.nbt`. It blocks while it
    /// does.
    ///
    /// # Errors
    ///
    /// If a file is missing or malformed, or doesn't match another. The error names it.
    pub fn from_cloudburst(folder: impl AsRef<Path>) -> Result<Self> {
        cloudburst::load(folder.as_ref())
    }

    /// Loads packets that a server of this version sent, each in a file of its own and starting with its header.
    ///
    /// It reads `item_registry.bin`, `biome_definition_list.bin` and `available_actor_identifiers.bin` and, if they are
    /// there, `creative_content.bin`, `jigsaw_structure_data.bin`, `voxel_shapes.bin`, and `start_game.bin` for its
    /// block definitions. No packet has the block states, so they are the built-in ones. It blocks while it reads.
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
    /// `AvailableActorIdentifiers` counts. If the server sent a packet twice in it, the longer one counts. It blocks
    /// while it reads, and keeps only those packets.
    ///
    /// # Errors
    ///
    /// If the file isn't a recording, is damaged, or has a version that this crate lacks. If no join has those three
    /// packets, or one that counts doesn't decode. The error names the packet or the record.
    pub fn from_recording(path: impl AsRef<Path>) -> Result<Self> {
        recording::load(path.as_ref())
    }

    /// What a retail client of this version may miss, as sentences for a log.
    #[must_use]
    pub fn gaps(&self, version: Version) -> Vec<String> {
        let actors = self.actors.identifiers.to_compound().ok();
        let actors = actors.as_ref().and_then(|root| root.get_list("idlist")).map_or(0, |list| list.len());
        let (items, biomes) = (self.items.items.len(), self.biomes.biomes.len());
        let other_game = ITEM_COUNTS
            .iter()
            .find(|(count, first, last)| *count == items && !(first..=last).contains(&&version))
            .map(|(_, first, _)| {
                format!("the items are those of game {}: others may be missing", first.game_version())
            });
        let has_definitions = version < Version::V2193 || !self.block_definitions.is_empty();
        [
            (items < FEW_ITEMS)
                .then(|| format!("only {items} of the game's items are defined: the others won't work")),
            other_game,
            (biomes < FEW_BIOMES)
                .then(|| format!("only {biomes} of its biomes are defined: a client may not take that")),
            (actors < FEW_ACTORS)
                .then(|| format!("only {actors} of its actors are listed: the others may not show")),
            (!has_definitions)
                .then(|| "the blocks that StartGame must define, such as wool stairs, are missing".into()),
            self.creative_content.items.is_empty().then(|| "the creative inventory is empty".into()),
        ]
        .into_iter()
        .flatten()
        .collect()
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
