//! What every client needs to know of a biome.

use wire_core::{Blob, Str, Wire};

use super::BiomeGeneration;
use crate::Color;

/// Defines every biome. Sent by the server after `StartGame`.
///
/// Names, tags and expressions in it are `u16` indexes into `strings`.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct BiomeDefinitionList {
    /// Each biome with the index of its name.
    pub biomes: Vec<(u16, Biome)>,
    pub strings: Vec<Str>,
}

/// The climate and the look of a biome.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct Biome {
    /// 65535, the default, for a biome that the client already has.
    pub id: u16,
    pub temperature: f32,
    pub downfall: f32,
    pub foliage_snow: f32,
    pub depth: f32,
    pub scale: f32,
    pub map_water_color: Color,
    pub has_rain: bool,
    #[wire(optional)]
    pub tags: Option<Vec<u16>>,
    /// Only for clients that generate terrain.
    #[wire(optional)]
    pub generation: Option<Box<BiomeGeneration>>,
}

impl Default for Biome {
    fn default() -> Self {
        Self {
            id: u16::MAX,
            temperature: 0.0,
            downfall: 0.0,
            foliage_snow: 0.0,
            depth: 0.0,
            scale: 0.0,
            map_water_color: Color::default(),
            has_rain: false,
            tags: Some(Vec::new()),
            generation: None,
        }
    }
}

/// Defines the features, such as trees and ores, for a client that generates terrain. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct FeatureRegistry {
    pub features: Vec<Feature>,
}

/// A feature of world generation.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct Feature {
    pub name: Str,
    pub definition: Blob,
}
