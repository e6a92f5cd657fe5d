//! Where a biome is placed, and what is scattered over it.

use wire_core::Wire;

use super::{Mountain, SurfaceAdjustment, SurfaceBuilder};

/// How a biome's terrain is generated.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct BiomeGeneration {
    #[wire(optional)]
    pub climate: Option<Climate>,
    #[wire(optional)]
    pub features: Option<Vec<PlacedFeature>>,
    #[wire(optional)]
    pub mountain: Option<Mountain>,
    #[wire(optional)]
    pub surface_adjustments: Option<Vec<SurfaceAdjustment>>,
    #[wire(optional)]
    pub overworld_rules: Option<OverworldRules>,
    #[wire(optional)]
    pub multinoise_rules: Option<MultinoiseRules>,
    #[wire(optional)]
    pub legacy_pre_hills_edge: Option<Vec<Transformation>>,
    #[wire(optional)]
    pub replacements: Option<Vec<BiomeReplacement>>,
    #[wire(optional)]
    pub village: Option<VillageKind>,
    #[wire(optional)]
    pub surface: Option<SurfaceBuilder>,
    #[wire(optional)]
    pub subsurface: Option<SurfaceBuilder>,
}

/// The weather that generation assumes.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct Climate {
    pub temperature: f32,
    pub downfall: f32,
    pub snow_accumulation_min: f32,
    pub snow_accumulation_max: f32,
}

/// The style of a biome's villages.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u8), visit)]
#[non_exhaustive]
pub enum VillageKind {
    #[default]
    #[wire(tag = 0)]
    Desert,
    #[wire(tag = 1)]
    Ice,
    #[wire(tag = 2)]
    Savanna,
    #[wire(tag = 3)]
    Taiga,
    #[wire(tag = 4)]
    Default,
    #[wire(other)]
    Other(u8),
}

/// A feature, and how it is scattered.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct PlacedFeature {
    pub scatter: Scatter,
    pub feature: u16,
    pub identifier: u16,
    pub pass: u16,
    pub can_use_internal_feature: bool,
}

/// How often and where a feature is tried. Each `_type` says what kind of expression the index after it
/// names.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct Scatter {
    pub coordinates: Vec<ScatterAxis>,
    pub eval_order: AxisOrder,
    #[wire(varint)]
    pub chance_percent_type: i32,
    pub chance_percent: u16,
    pub chance_numerator: i32,
    pub chance_denominator: i32,
    #[wire(varint)]
    pub iterations_type: i32,
    pub iterations: u16,
}

/// The order in which a feature's coordinates are chosen.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = varint), visit)]
#[non_exhaustive]
pub enum AxisOrder {
    #[default]
    #[wire(tag = 0)]
    Xyz,
    #[wire(tag = 1)]
    Xzy,
    #[wire(tag = 2)]
    Yxz,
    #[wire(tag = 3)]
    Yzx,
    #[wire(tag = 4)]
    Zxy,
    #[wire(tag = 5)]
    Zyx,
    #[wire(other)]
    Other(i32),
}

/// How one coordinate of a feature is chosen.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct ScatterAxis {
    #[wire(varint)]
    pub min_value_type: i32,
    pub min_value: u16,
    #[wire(varint)]
    pub max_value_type: i32,
    pub max_value: u16,
    pub grid_offset: u32,
    pub grid_step_size: u32,
    pub distribution: Distribution,
}

/// How random values spread over their range.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = varint), visit)]
#[non_exhaustive]
pub enum Distribution {
    #[default]
    #[wire(tag = 0)]
    SingleValued,
    #[wire(tag = 1)]
    Uniform,
    #[wire(tag = 2)]
    Gaussian,
    #[wire(tag = 3)]
    InverseGaussian,
    #[wire(tag = 4)]
    FixedGrid,
    #[wire(tag = 5)]
    JitteredGrid,
    #[wire(tag = 6)]
    Triangle,
    #[wire(other)]
    Other(i32),
}

/// What a biome can turn into in the overworld.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct OverworldRules {
    pub hills: Vec<WeightedBiome>,
    pub mutations: Vec<WeightedBiome>,
    pub rivers: Vec<WeightedBiome>,
    pub shores: Vec<WeightedBiome>,
    pub pre_hills_edge: Vec<Transformation>,
    pub post_shore_edge: Vec<Transformation>,
    pub climate: Vec<WeightedTemperature>,
}

/// A biome, and how likely it is chosen.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct WeightedBiome {
    pub biome: u16,
    pub weight: u32,
}

/// A class of temperature, and how likely the biome is in it.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct WeightedTemperature {
    #[wire(varint)]
    pub temperature: i32,
    pub weight: u32,
}

/// What a biome turns into where enough of its neighbours meet a condition.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct Transformation {
    pub into: Vec<WeightedBiome>,
    pub condition: u16,
    pub min_passing_neighbors: u32,
}

/// The noise values at which a biome is placed.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct MultinoiseRules {
    pub temperature: f32,
    pub humidity: f32,
    pub altitude: f32,
    pub weirdness: f32,
    pub weight: f32,
}

/// A biome that takes the place of a share of others.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct BiomeReplacement {
    pub biome: u16,
    pub dimension: u16,
    pub targets: Vec<u16>,
    pub amount: f32,
    pub noise_frequency_scale: f32,
    pub index: u32,
}
