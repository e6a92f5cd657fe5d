//! Biomes, and the rules by which a client can generate terrain itself.

#![allow(missing_docs, reason = "a field has a comment only where its name falls short")]

mod definition;
mod generation;
mod surface;

pub use definition::{Biome, BiomeDefinitionList, Feature, FeatureRegistry};
pub use generation::{
    AxisOrder, BiomeGeneration, BiomeReplacement, Climate, Distribution, MultinoiseRules, OverworldRules,
    PlacedFeature, Scatter, ScatterAxis, Transformation, VillageKind, WeightedBiome, WeightedTemperature,
};
pub use surface::{
    CappedSurface, MesaSurface, Mountain, Noise, NoiseBlock, NoiseGradientSurface, SurfaceAdjustment,
    SurfaceBuilder, SurfaceMaterials,
};
