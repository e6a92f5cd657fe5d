//! Game data from a folder of packets.

use std::path::Path;

use bedrock_packets::world::StartGame;
use bedrock_packets::{Codec, PacketType, Version};
use wire_core::Decode;

use super::{GameData, built_in};
use crate::{Error, ErrorKind, Result, file};

pub(super) fn load(folder: &Path, version: Version) -> Result<GameData> {
    let folder = Folder { path: folder, codec: Codec::client(version) };
    Ok(GameData {
        items: folder.required("item_registry.bin")?,
        biomes: folder.required("biome_definition_list.bin")?,
        actors: folder.required("available_actor_identifiers.bin")?,
        creative_content: folder.optional("creative_content.bin")?,
        jigsaw_structures: folder.optional("jigsaw_structure_data.bin")?,
        voxel_shapes: folder.optional("voxel_shapes.bin")?,
        block_definitions: folder.optional::<StartGame>("start_game.bin")?.custom_blocks,
        blocks: built_in::blocks(),
    })
}

struct Folder<'a> {
    path: &'a Path,
    codec: Codec,
}

impl Folder<'_> {
    fn required<T: PacketType + for<'de> Decode<'de>>(&self, name: &str) -> Result<T> {
        let path = self.path.join(name);
        self.codec.decode_as(&file::read(&path)?.into()).map_err(|error| {
            let context = format!("{}: not {} at {}", path.display(), T::NAME, self.codec.version());
            Error::caused(ErrorKind::File, context, error)
        })
    }

    fn optional<T: PacketType + for<'de> Decode<'de> + Default>(&self, name: &str) -> Result<T> {
        if self.path.join(name).exists() { self.required(name) } else { Ok(T::default()) }
    }
}
