//! Game data from a recording of a join.

use std::collections::BTreeMap;
use std::fs::File;
use std::mem;
use std::path::Path;

use bedrock_packets::actor::AvailableActorIdentifiers;
use bedrock_packets::biome::BiomeDefinitionList;
use bedrock_packets::block::VoxelShapes;
use bedrock_packets::item::{CreativeContent, ItemRegistry};
use bedrock_packets::pack::ResourcePacksInfo;
use bedrock_packets::recording::{Record, Recording, RecordingErrorKind};
use bedrock_packets::structure::JigsawStructureData;
use bedrock_packets::world::StartGame;
use bedrock_packets::{Codec, Direction, PacketType};
use wire_core::Decode;

use super::GameData;
use super::packets::Packets;
use crate::{Error, ErrorKind, Result};

const REQUIRED: [u16; 3] = [ItemRegistry::ID, BiomeDefinitionList::ID, AvailableActorIdentifiers::ID];
const OPTIONAL: [u16; 4] = [CreativeContent::ID, JigsawStructureData::ID, VoxelShapes::ID, StartGame::ID];

pub(super) fn load(path: &Path) -> Result<GameData> {
    let file = File::open(path).map_err(|error| Error::file(path, error))?;
    let empty = || Join { path, records: BTreeMap::new() };
    let (mut best, mut join, mut version) = (empty(), empty(), None);
    for (number, record) in (1..).zip(Recording::new(file)) {
        let record = match record {
            Ok(record) if record.direction == Direction::Serverbound => continue,
            Ok(record) => record,
            Err(error) if error.kind() == RecordingErrorKind::CutShort => break,
            Err(error) => return Err(Error::file(path, error)),
        };
        let Ok(id) = record.to_raw().map(|packet| packet.id()) else { continue };
        if version.replace(record.version) != Some(record.version) || id == ResourcePacksInfo::ID {
            best = best.or_later(mem::replace(&mut join, empty()));
        }
        let is_longest = join.records.get(&id).is_none_or(|(_, kept)| kept.bytes.len() < record.bytes.len());
        if is_longest && (REQUIRED.contains(&id) || OPTIONAL.contains(&id)) {
            join.records.insert(id, (number, record));
        }
    }
    best.or_later(join).game_data()
}

struct Join<'a> {
    path: &'a Path,
    /// Each with its number in the file, by packet id.
    records: BTreeMap<u16, (u64, Record)>,
}

impl Join<'_> {
    /// The later join, unless it has fewer of the required packets.
    fn or_later(self, later: Self) -> Self {
        let required = |join: &Self| REQUIRED.iter().filter(|id| join.records.contains_key(id)).count();
        if required(&later) < required(&self) { self } else { later }
    }
}

impl Packets for Join<'_> {
    fn has<T: PacketType>(&self, _: &str) -> bool {
        self.records.contains_key(&T::ID)
    }

    fn required<T: PacketType + for<'de> Decode<'de>>(&self, _: &str) -> Result<T> {
        let Some((number, record)) = self.records.get(&T::ID) else {
            let message = format!("no join has all the registries: the fullest lacks {}", T::NAME);
            return Err(Error::file(self.path, message));
        };
        Codec::client(record.version).decode_as(&record.bytes).map_err(|error| {
            let context = format!("{}: record {number} at {}", self.path.display(), record.version);
            Error::caused(ErrorKind::File, context, error)
        })
    }
}
