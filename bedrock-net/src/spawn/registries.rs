//! The registries of a join, encoded and compressed once for all players.

use bedrock_packets::EncodePacket;

use crate::connection::broadcast::Encodings;
use crate::{GameData, Result, Sender};

/// The batches of one [`GameData`]: what goes before `StartGame`, and what goes after it.
#[derive(Debug)]
pub(super) struct Registries {
    before: Encodings,
    after: Encodings,
}

impl Default for Registries {
    fn default() -> Self {
        Self { before: Encodings::thorough(), after: Encodings::thorough() }
    }
}

impl Registries {
    pub(super) fn send_around(&self, start: &impl EncodePacket, data: &GameData, to: &Sender) -> Result<()> {
        to.set_items(&data.items);
        to.send_game_data(&self.before, &[&data.jigsaw_structures, &data.voxel_shapes])?;
        to.push(start)?;
        to.send_game_data(&self.after, &[&data.items, &data.biomes, &data.actors, &data.creative_content])
    }
}
