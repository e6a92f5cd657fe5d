//! Game data from a checkout of CloudburstMC/Data.

mod actors;
mod biomes;
mod blocks;
mod catalog;
mod creative;
mod ingredients;
mod items;
mod recipes;
mod structures;

use std::path::Path;

use bedrock_packets::nbt::{Compound, Flavor};
use serde::de::DeserializeOwned;
use serde_json::Value;
use wire_core::{Config, Limits, Reader};

use self::catalog::Catalog;
use super::GameData;
use crate::error::Fault;
use crate::{Error, Result, file};

const ITEMS: &str = "runtime_item_states.json";
const COMPONENTS: &str = "item_components.nbt";
const BIOMES: &str = "stripped_biome_definitions.json";
const ACTORS: &str = "entity_identifiers.dat";
const PALETTE: &str = "block_palette.nbt";
const DEFINITIONS: &str = "data_driven_blocks.nbt";
const PROPERTIES: &str = "entity_properties.nbt";
const JIGSAWS: &str = "jigsaw_structure_data.nbt";
const SHAPES: &str = "voxel_shapes.json";
const CREATIVE: &str = "creative_items.json";
const RECIPES: &str = "recipes.json";

/// For the tree of one file. The palette grows with each game, and the limit for a packet would soon be too small.
const MAX_HEAP: usize = 512 << 20;

pub(super) fn load(folder: &Path) -> Result<GameData> {
    let blame = |name: &'static str| move |fault: Fault| Error::file(&folder.join(name), fault);
    let nbt = |name: &'static str| {
        compound(Flavor::BigEndian, &file::read_gzipped(&folder.join(name))?).map_err(blame(name))
    };
    let has = |name: &str| folder.join(name).exists();

    let mut items = items::registry(json(&folder.join(ITEMS))?).map_err(blame(ITEMS))?;
    items::add_components(&mut items, &nbt(COMPONENTS)?).map_err(blame(COMPONENTS))?;
    let blocks = blocks::states(&nbt(PALETTE)?).map_err(blame(PALETTE))?;
    blocks::check(&blocks, &items).map_err(blame(PALETTE))?;
    let mut data = GameData {
        biomes: biomes::list(json(&folder.join(BIOMES))?).map_err(blame(BIOMES))?,
        actors: actors::identifiers(&file::read(&folder.join(ACTORS))?).map_err(blame(ACTORS))?,
        trims: items::trims(&items),
        items,
        blocks,
        ..GameData::default()
    };
    if has(DEFINITIONS) {
        let definitions = blocks::definitions(nbt(DEFINITIONS)?, &data.blocks);
        data.block_definitions = definitions.map_err(blame(DEFINITIONS))?;
    }
    if has(PROPERTIES) {
        data.actor_properties = actors::properties(nbt(PROPERTIES)?).map_err(blame(PROPERTIES))?;
    }
    if has(JIGSAWS) {
        data.jigsaw_structures = structures::jigsaws(&nbt(JIGSAWS)?).map_err(blame(JIGSAWS))?;
    }
    if has(SHAPES) {
        data.voxel_shapes = structures::voxel_shapes(json(&folder.join(SHAPES))?).map_err(blame(SHAPES))?;
    }
    if has(CREATIVE) {
        let content = creative::content(&json(&folder.join(CREATIVE))?, &Catalog::new(&data));
        data.creative_content = content.map_err(blame(CREATIVE))?;
    }
    // The recipes come last, since their results take their blocks from the creative inventory.
    if has(RECIPES) {
        let recipes = recipes::all(&json(&folder.join(RECIPES))?, &Catalog::new(&data));
        data.recipes = recipes.map_err(blame(RECIPES))?;
    }
    Ok(data)
}

fn json<T: DeserializeOwned>(path: &Path) -> Result<T> {
    serde_json::from_slice(&file::read_text(path)?).map_err(|error| Error::file(path, error))
}

/// Converts each entry of a list, and names the one that is wrong by its place and its `id`.
fn each<T>(
    list: &str,
    entries: &[Value],
    mut convert: impl FnMut(&Value) -> Result<T, Fault>,
) -> Result<Vec<T>, Fault> {
    let convert = |(index, entry): (usize, &Value)| {
        convert(entry).map_err(|fault| match entry.get("id").and_then(Value::as_str) {
            Some(id) => format!("{list}[{index}], {id}: {fault}").into(),
            None => format!("{list}[{index}]: {fault}").into(),
        })
    };
    entries.iter().enumerate().map(convert).collect()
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
