//! The biomes.

use std::collections::{BTreeMap, HashMap};

use bedrock_packets::Color;
use bedrock_packets::biome::{Biome, BiomeDefinitionList};
use serde::Deserialize;

use super::Fault;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct BiomeJson {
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

pub(super) fn list(entries: BTreeMap<String, BiomeJson>) -> Result<BiomeDefinitionList, Fault> {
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
