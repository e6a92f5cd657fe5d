//! The registries of a join, encoded and compressed once for all players.

use std::sync::OnceLock;

use bedrock_packets::EncodePacket;
use bedrock_packets::crafting::CraftingData;
use bedrock_packets::item::{CreativeContent, TrimData};
use bedrock_packets::world::StartGame;

use crate::connection::broadcast::Encodings;
use crate::data::Renumbered;
use crate::{Error, ErrorKind, GameData, Result, Sender};

/// The batches of one [`GameData`]: what goes before `StartGame`, and what goes after it.
pub(super) struct Registries {
    before: Encodings,
    after: Encodings,
    /// For a `StartGame` that announces the other kind of block id than the game data has.
    renumbered: OnceLock<Result<Option<Renumbered>>>,
    after_renumbered: Encodings,
}

impl Default for Registries {
    fn default() -> Self {
        Self {
            before: Encodings::thorough(),
            after: Encodings::thorough(),
            renumbered: OnceLock::new(),
            after_renumbered: Encodings::thorough(),
        }
    }
}

impl Registries {
    pub(super) fn send_around(&self, start: &StartGame, data: &GameData, to: &Sender) -> Result<()> {
        let (encodings, creative_content, recipes) = match self.renumbered_for(start, data)? {
            Some(copy) => (&self.after_renumbered, &copy.creative_content, &copy.recipes),
            None => (&self.after, &data.creative_content, &data.recipes),
        };
        // The actors' properties are where Geyser sends them, and the recipes and the trims where Dragonfly does.
        let mut after =
            Vec::from_iter(data.actor_properties.iter().map(|packet| packet as &dyn EncodePacket));
        after.extend([&data.items as &dyn EncodePacket, &data.biomes, &data.actors, creative_content]);
        if *recipes != CraftingData::default() {
            after.push(recipes);
        }
        if data.trims != TrimData::default() {
            after.push(&data.trims);
        }

        to.set_items(&data.items);
        to.send_game_data(&self.before, &[&data.jigsaw_structures, &data.voxel_shapes])?;
        to.push(start)?;
        to.send_game_data(encodings, &after)
    }

    /// As a player was sent it, whose block ids are of this kind.
    pub(super) fn creative_content<'a>(
        &'a self,
        wants_indexes: bool,
        data: &'a GameData,
    ) -> Result<&'a CreativeContent> {
        Ok(self
            .renumbered(wants_indexes, data)?
            .map_or(&data.creative_content, |copy| &copy.creative_content))
    }

    fn renumbered(&self, wants_indexes: bool, data: &GameData) -> Result<Option<&Renumbered>> {
        if wants_indexes == data.block_ids_are_indexes {
            return Ok(None);
        }
        self.renumbered.get_or_init(|| data.renumbered()).as_ref().map(Option::as_ref).map_err(Error::clone)
    }

    fn renumbered_for(&self, start: &StartGame, data: &GameData) -> Result<Option<&Renumbered>> {
        let wants_indexes = !start.block_ids_are_hashes;
        let copy = self.renumbered(wants_indexes, data)?;
        // The client counts the states of each custom block in its indexes.
        if wants_indexes && copy.is_some() && data.blocks.at_index(0).is_some() {
            let is_unknown = |name: &str| data.blocks.states_of(name).next().is_none();
            if let Some(block) = start.custom_blocks.iter().find(|block| is_unknown(&block.name)) {
                let message = format_args!(
                    "StartGame announces block indexes, and the block states lack its custom block {}",
                    block.name
                );
                return Err(Error::new(ErrorKind::Setting, message));
            }
        }
        Ok(copy)
    }
}
