//! Game data from a checkout of CloudburstMC/Data.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::Path;

use bedrock_packets::actor::AvailableActorIdentifiers;
use bedrock_packets::biome::{Biome, BiomeDefinitionList};
use bedrock_packets::item::{ItemDefinition, ItemRegistry, ItemVersion};
use bedrock_packets::nbt::{Compound, Flavor, RawNbt, Tag};
use bedrock_packets::world::CustomBlock;
use bedrock_packets::{Color, Str};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use wire_core::{Config, Limits, Reader};

use super::{BlockStates, GameData};
use crate::{Error, Result, file};

const ITEMS: &str = "runtime_item_states.json";
const COMPONENTS: &str = "item_components.nbt";
const BIOMES: &str = "stripped_biome_definitions.json";
const ACTORS: &str = "entity_identifiers.dat";
const PALETTE: &str = "block_palette.nbt";
const DEFINITIONS: &str = "data_driven_blocks.nbt";

/// For the tree of one file. The palette grows with each game, and the limit for a packet would soon be too small.
const MAX_HEAP: usize = 512 << 20;

/// Why the contents of one file are wrong.
type Fault = Box<dyn std::error::Error + Send + Sync>;

pub(super) fn load(folder: &Path) -> Result<GameData> {
    let blame = |name: &'static str| move |fault: Fault| Error::file(&folder.join(name), fault);
    let nbt = |name: &'static str| {
        compound(Flavor::BigEndian, &file::read_gzipped(&folder.join(name))?).map_err(blame(name))
    };

    let mut items = items(json(&folder.join(ITEMS))?).map_err(blame(ITEMS))?;
    add_components(&mut items, &nbt(COMPONENTS)?).map_err(blame(COMPONENTS))?;
    let blocks = blocks(&nbt(PALETTE)?).map_err(blame(PALETTE))?;
    check_blocks(&blocks, &items).map_err(blame(PALETTE))?;
    let definitions = if folder.join(DEFINITIONS).exists() { nbt(DEFINITIONS)? } else { Compound::new() };
    Ok(GameData {
        biomes: biomes(json(&folder.join(BIOMES))?).map_err(blame(BIOMES))?,
        actors: actors(&file::read(&folder.join(ACTORS))?).map_err(blame(ACTORS))?,
        block_definitions: block_definitions(definitions, &blocks).map_err(blame(DEFINITIONS))?,
        items,
        blocks,
        ..GameData::default()
    })
}

fn json<T: DeserializeOwned>(path: &Path) -> Result<T> {
    serde_json::from_slice(&file::read_text(path)?).map_err(|error| Error::file(path, error))
}

fn compound(flavor: Flavor, bytes: &[u8]) -> Result<Compound, Fault> {
    let mut reader = Reader::new(bytes, &Config::new().with_limits(Limits::new().with_heap(MAX_HEAP)));
    let root = flavor.read(&mut reader)?.ok_or("it holds no compound")?;
    reader.expect_end()?;
    Ok(root.into_compound()?)
}

fn mismatch(what: &str) -> Fault {
    format!("{what}, so the files may be of different games").into()
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct ItemJson {
    name: String,
    id: i16,
    version: i32,
    component_based: bool,
}

fn items(entries: Vec<ItemJson>) -> Result<ItemRegistry, Fault> {
    let (mut names, mut ids) = (HashSet::new(), HashSet::new());
    if let Some(item) = entries.iter().find(|item| !names.insert(&item.name) || !ids.insert(item.id)) {
        return Err(format!("the name or the id of {} ({}) is there twice", item.name, item.id).into());
    }
    let definitions = entries.into_iter().map(|item| {
        let version = match item.version {
            0 => ItemVersion::Legacy,
            1 => ItemVersion::DataDriven,
            2 => ItemVersion::None,
            other => ItemVersion::Other(other),
        };
        let definition = ItemDefinition::default().with_name(item.name).with_id(item.id);
        definition.with_version(version).with_is_component_based(item.component_based)
    });
    Ok(ItemRegistry::default().with_items(definitions.collect::<Vec<_>>()))
}

fn add_components(registry: &mut ItemRegistry, file: &Compound) -> Result<(), Fault> {
    let mut components: BTreeMap<&str, &Tag> = file.iter().map(|(name, tag)| (&**name, tag)).collect();
    for item in &mut registry.items {
        match components.remove(&*item.name) {
            Some(Tag::Compound(compound)) => item.components = RawNbt::try_from(compound)?,
            Some(_) => return Err(format!("{} isn't a compound", item.name).into()),
            None if item.is_component_based => {
                return Err(mismatch(&format!("it lacks {} of {ITEMS}", item.name)));
            }
            None => {}
        }
    }
    components.keys().next().map_or(Ok(()), |name| Err(mismatch(&format!("{ITEMS} lacks its {name}"))))
}

fn blocks(palette: &Compound) -> Result<BlockStates, Fault> {
    let mut blocks = BlockStates::default();
    for (index, entry) in palette.get_list("blocks").ok_or("it has no list `blocks`")?.iter().enumerate() {
        let lacking = || format!("block {index} lacks `name`, `states` or `network_id`");
        let (name, states, stated) = block_fields(entry).ok_or_else(lacking)?;
        let hash = blocks.insert(name, states.clone())?.0.cast_signed();
        if hash != stated {
            let why = format!("block {index}, {name}, has the `network_id` {stated}, and its hash is {hash}");
            return Err(why.into());
        }
    }
    Ok(blocks)
}

fn block_fields(entry: &Tag) -> Option<(&str, &Compound, i32)> {
    let entry = entry.as_compound()?;
    Some((entry.get_str("name")?, entry.get_compound("states")?, entry.get_int("network_id")?))
}

/// Every block is an item too, and the items with a negative id are all blocks.
fn check_blocks(blocks: &BlockStates, registry: &ItemRegistry) -> Result<(), Fault> {
    // Some blocks, such as doors, are `minecraft:item.NAME` as items.
    let as_block = |item: &ItemDefinition| item.name.replace(":item.", ":");
    let items: HashSet<String> = registry.items.iter().map(as_block).collect();
    if let Some(block) = blocks.iter().find(|block| !items.contains(&*block.name)) {
        return Err(mismatch(&format!("{ITEMS} lacks its {}", block.name)));
    }
    let missing = registry
        .items
        .iter()
        .find(|item| item.id.0 < 0 && blocks.states_of(&as_block(item)).next().is_none());
    missing.map_or(Ok(()), |item| Err(mismatch(&format!("it lacks {} of {ITEMS}", item.name))))
}

fn block_definitions(file: Compound, blocks: &BlockStates) -> Result<Vec<CustomBlock>, Fault> {
    let define = |(name, definition): (Str, Tag)| {
        if blocks.states_of(&name).next().is_none() {
            return Err(mismatch(&format!("{PALETTE} lacks its {name}")));
        }
        let definition = definition.as_compound().ok_or_else(|| format!("{name} isn't a compound"))?;
        Ok(CustomBlock::default().with_definition(RawNbt::try_from(definition)?).with_name(name))
    };
    file.into_iter().map(define).collect()
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct BiomeJson {
    id: Option<u16>,
    temperature: f32,
    downfall: f32,
    foliage_snow: f32,
    depth: f32,
    scale: f32,
    map_water_color: ColorJson,
    rain: bool,
    tags: Option<Vec<String>>,
}

#[derive(Deserialize)]
struct ColorJson {
    a: u8,
    r: u8,
    g: u8,
    b: u8,
}

fn biomes(entries: BTreeMap<String, BiomeJson>) -> Result<BiomeDefinitionList, Fault> {
    let (mut list, mut indexes) = (BiomeDefinitionList::default(), HashMap::new());
    let mut index_of = |text: String| {
        let index = *indexes.entry(text).or_insert_with_key(|text| {
            list.strings.push(text.into());
            list.strings.len() - 1
        });
        u16::try_from(index).map_err(|_| "it has more than 65,536 names and tags")
    };
    for (name, json) in entries {
        let ColorJson { a, r, g, b } = json.map_water_color;
        let mut biome = Biome::default()
            .with_temperature(json.temperature)
            .with_downfall(json.downfall)
            .with_foliage_snow(json.foliage_snow)
            .with_depth(json.depth)
            .with_scale(json.scale)
            .with_map_water_color(Color::from_argb(a, r, g, b))
            .with_has_rain(json.rain);
        biome.id = json.id.unwrap_or(biome.id);
        biome.tags = json.tags.map(|tags| tags.into_iter().map(&mut index_of).collect()).transpose()?;
        list.biomes.push((index_of(name)?, biome));
    }
    Ok(list)
}

fn actors(bytes: &[u8]) -> Result<AvailableActorIdentifiers, Fault> {
    let root = compound(Flavor::Network, bytes)?;
    root.get_list("idlist").ok_or("it has no list `idlist`")?;
    Ok(AvailableActorIdentifiers::default().with_identifiers(RawNbt::try_from(root)?))
}
