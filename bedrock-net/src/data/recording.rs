//! Game data from a recording of a join.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::Path;
use std::{cmp, mem};

use bedrock_packets::actor::{AvailableActorIdentifiers, SyncActorProperty};
use bedrock_packets::biome::BiomeDefinitionList;
use bedrock_packets::block::VoxelShapes;
use bedrock_packets::crafting::CraftingData;
use bedrock_packets::item::{CreativeContent, ItemRegistry, TrimData};
use bedrock_packets::pack::ResourcePacksInfo;
use bedrock_packets::recording::{Entry, Record, Recording, RecordingErrorKind};
use bedrock_packets::structure::JigsawStructureData;
use bedrock_packets::world::StartGame;
use bedrock_packets::{Codec, Direction, PacketType, Version};
use wire_core::Decode;

use super::packets::Packets;
use super::{GameData, Longest};
use crate::{Error, ErrorKind, Result};

const REQUIRED: [u16; 3] = [ItemRegistry::ID, BiomeDefinitionList::ID, AvailableActorIdentifiers::ID];
const OPTIONAL: [u16; 6] = [
    CreativeContent::ID,
    CraftingData::ID,
    TrimData::ID,
    JigsawStructureData::ID,
    VoxelShapes::ID,
    StartGame::ID,
];

pub(super) fn load(path: &Path) -> Result<GameData> {
    let file = File::open(path).map_err(|error| Error::file(path, error))?;
    let mut best = Join::new(path, 0, None);
    // The join that each open connection is in.
    let mut joins: BTreeMap<u64, Join<'_>> = BTreeMap::new();
    for (number, entry) in (1..).zip(Recording::new(file).entries()) {
        let record = match entry {
            Ok(Entry::Packet(record)) if record.direction != Direction::Serverbound => record,
            Ok(Entry::Ending(ending)) => {
                best = joins.remove(&ending.connection).into_iter().fold(best, Join::better);
                continue;
            }
            Ok(_) => continue,
            Err(error) if error.kind() == RecordingErrorKind::CutShort => break,
            Err(error) => return Err(Error::file(path, error)),
        };
        let Ok(raw) = record.to_raw() else { continue };
        let id = raw.id();
        let fresh = || Join::new(path, number, Some(record.version));
        let join = joins.entry(record.connection).or_insert_with(fresh);
        if join.version != Some(record.version) || id == ResourcePacksInfo::ID {
            best = best.better(mem::replace(join, fresh()));
        }
        if id == SyncActorProperty::ID {
            join.properties.retain(|(_, kept)| kept.bytes != record.bytes);
            join.properties.push((number, record));
        } else if (REQUIRED.contains(&id) || OPTIONAL.contains(&id)) && join.longest.admits(&raw) {
            join.records.insert(id, (number, record));
        }
    }
    joins.into_values().fold(best, Join::better).game_data()
}

struct Join<'a> {
    path: &'a Path,
    /// The number of its first record.
    start: u64,
    version: Option<Version>,
    /// Each with its number in the file, by packet id.
    records: BTreeMap<u16, (u64, Record)>,
    longest: Longest,
    /// Each different `SyncActorProperty`, with its number.
    properties: Vec<(u64, Record)>,
}

impl<'a> Join<'a> {
    fn new(path: &'a Path, start: u64, version: Option<Version>) -> Self {
        Self {
            path,
            start,
            version,
            records: BTreeMap::new(),
            longest: Longest::default(),
            properties: Vec::new(),
        }
    }

    /// The join that has more of the required packets, or else the one that started later.
    fn better(self, other: Self) -> Self {
        let required = |join: &Self| REQUIRED.iter().filter(|id| join.records.contains_key(id)).count();
        cmp::max_by_key(self, other, |join| (required(join), join.start))
    }

    fn decode<T: PacketType + for<'de> Decode<'de>>(&self, number: u64, record: &Record) -> Result<T> {
        Codec::client(record.version).decode_as(&record.bytes).map_err(|error| {
            let context = format!("{}: record {number} at {}", self.path.display(), record.version);
            Error::caused(ErrorKind::File, context, error)
        })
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
        self.decode(*number, record)
    }

    fn actor_properties(&self) -> Result<Vec<SyncActorProperty>> {
        self.properties.iter().map(|(number, record)| self.decode(*number, record)).collect()
    }
}
