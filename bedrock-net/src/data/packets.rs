//! Game data from the packets that a server sent, and a folder of those.

use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::path::Path;

use bedrock_packets::actor::SyncActorProperty;
use bedrock_packets::world::StartGame;
use bedrock_packets::{Codec, PacketType, Version};
use wire_core::Decode;

use super::{GameData, built_in};
use crate::{Error, ErrorKind, Result, file};

const START: &str = "start_game.bin";

/// Where the packets are kept. A folder finds one by the name of its file, and a recording by its type.
pub(super) trait Packets {
    fn has<T: PacketType>(&self, name: &str) -> bool;

    fn required<T: PacketType + for<'de> Decode<'de>>(&self, name: &str) -> Result<T>;

    fn optional<T: PacketType + for<'de> Decode<'de> + Default>(&self, name: &str) -> Result<T> {
        if self.has::<T>(name) { self.required(name) } else { Ok(T::default()) }
    }

    /// A server sends one for each kind of actor.
    fn actor_properties(&self) -> Result<Vec<SyncActorProperty>>;

    fn game_data(&self) -> Result<GameData> {
        let start: StartGame = self.optional(START)?;
        let mut data = GameData {
            items: self.required("item_registry.bin")?,
            biomes: self.required("biome_definition_list.bin")?,
            actors: self.required("available_actor_identifiers.bin")?,
            actor_properties: last_of_each_actor(self.actor_properties()?),
            creative_content: self.optional("creative_content.bin")?,
            recipes: self.optional("crafting_data.bin")?,
            trims: self.optional("trim_data.bin")?,
            block_ids_are_indexes: false,
            jigsaw_structures: self.optional("jigsaw_structure_data.bin")?,
            voxel_shapes: self.optional("voxel_shapes.bin")?,
            block_definitions: start.custom_blocks,
            blocks: built_in::blocks(),
        };
        data.note_block_ids(self.has::<StartGame>(START).then_some(start.block_ids_are_hashes));
        Ok(data)
    }
}

fn last_of_each_actor(mut packets: Vec<SyncActorProperty>) -> Vec<SyncActorProperty> {
    let actor =
        |packet: &SyncActorProperty| Some(packet.definition.to_compound().ok()?.get_str("type")?.to_owned());
    let mut seen = HashSet::new();
    packets.reverse();
    packets.retain(|packet| actor(packet).is_none_or(|actor| seen.insert(actor)));
    packets.reverse();
    packets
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

    fn actor_properties(&self) -> Result<Vec<SyncActorProperty>> {
        let mut names = BTreeSet::new();
        for entry in fs::read_dir(self.path).map_err(|error| Error::file(self.path, error))? {
            let name = entry.map_err(|error| Error::file(self.path, error))?.file_name();
            let is_packet = Path::new(&name).extension().is_some_and(|extension| extension == "bin");
            names.extend(
                name.into_string().ok().filter(|name| is_packet && name.starts_with("sync_actor_property")),
            );
        }
        names.iter().map(|name| self.required(name)).collect()
    }
}
