//! Game data from the packets that a server sent, and a folder of those.

use std::path::Path;

use bedrock_packets::world::StartGame;
use bedrock_packets::{Codec, PacketType, Version};
use wire_core::Decode;

use super::{GameData, built_in};
use crate::{Error, ErrorKind, Result, file};

/// Where the packets are kept. A folder finds one by the name of its file, and a recording by its type.
pub(super) trait Packets {
    fn has<T: PacketType>(&self, name: &str) -> bool;

    fn required<T: PacketType + for<'de> Decode<'de>>(&self, name: &str) -> Result<T>;

    fn optional<T: PacketType + for<'de> Decode<'de> + Default>(&self, name: &str) -> Result<T> {
        if self.has::<T>(name) { self.required(name) } else { Ok(T::default()) }
    }

    fn game_data(&self) -> Result<GameData> {
        Ok(GameData {
            items: self.required("item_registry.bin")?,
            biomes: self.required("biome_definition_list.bin")?,
            actors: self.required("available_actor_identifiers.bin")?,
            creative_content: self.optional("creative_content.bin")?,
            jigsaw_structures: self.optional("jigsaw_structure_data.bin")?,
            voxel_shapes: self.optional("voxel_shapes.bin")?,
            block_definitions: self.optional::<StartGame>("start_game.bin")?.custom_blocks,
            blocks: built_in::blocks(),
        })
    }
}

pub(super) fn load(folder: &Path, version: Version) -> Result<GameData> {
    Folder { path: folder, codec: Codec::client(version) }.game_data()
}

struct Folder<'a> {
    path: &'a Path,
    codec: Codec,
}

impl Packets for Folder<'_> {
    fn has<T: PacketType>(&self, name: &str) -> bool {
        self.path.join(name).exists()
    }

    fn required<T: PacketType + for<'de> Decode<'de>>(&self, name: &str) -> Result<T> {
        let path = self.path.join(name);
        self.codec.decode_as(&file::read(&path)?.into()).map_err(|error| {
            let context = format!("{}: not {} at {}", path.display(), T::NAME, self.codec.version());
            Error::caused(ErrorKind::File, context, error)
        })
    }
}
