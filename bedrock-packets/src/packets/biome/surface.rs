//! The blocks that cover a biome.

use wire_core::{Str, Wire};

use crate::BlockId;

/// How the ground is covered.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct SurfaceBuilder {
    #[wire(optional)]
    pub materials: Option<SurfaceMaterials>,
    pub has_default_overworld_surface: bool,
    pub has_swamp_surface: bool,
    pub has_frozen_ocean_surface: bool,
    pub has_the_end_surface: bool,
    #[wire(optional)]
    pub mesa: Option<MesaSurface>,
    #[wire(optional)]
    pub capped: Option<CappedSurface>,
    #[wire(optional)]
    pub noise_gradient: Option<NoiseGradientSurface>,
}

/// The blocks of the ground, from the top down.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct SurfaceMaterials {
    #[wire(as = u32)]
    pub top: BlockId,
    #[wire(as = u32)]
    pub middle: BlockId,
    #[wire(as = u32)]
    pub sea_floor: BlockId,
    #[wire(as = u32)]
    pub foundation: BlockId,
    #[wire(as = u32)]
    pub sea: BlockId,
    pub sea_floor_depth: i32,
}

/// Other materials, for where noise and height are in a range.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct SurfaceAdjustment {
    pub noise_frequency_scale: f32,
    pub noise_lower_bound: f32,
    pub noise_upper_bound: f32,
    #[wire(varint)]
    pub height_min_type: i32,
    pub height_min: u16,
    #[wire(varint)]
    pub height_max_type: i32,
    pub height_max: u16,
    pub materials: SurfaceMaterials,
}

/// What covers steep slopes, and which of them.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct Mountain {
    #[wire(as = u32)]
    pub steep_block: BlockId,
    pub north_slopes: bool,
    pub south_slopes: bool,
    pub west_slopes: bool,
    pub east_slopes: bool,
    pub top_slide_enabled: bool,
}

/// The banded ground of badlands.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct MesaSurface {
    #[wire(as = u32)]
    pub clay: BlockId,
    #[wire(as = u32)]
    pub hard_clay: BlockId,
    pub bryce_pillars: bool,
    pub has_forest: bool,
}

/// Ground with a ceiling, as in the Nether.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct CappedSurface {
    #[wire(each(as = u32))]
    pub floor: Vec<BlockId>,
    #[wire(each(as = u32))]
    pub ceiling: Vec<BlockId>,
    #[wire(optional, as = u32)]
    pub sea: Option<BlockId>,
    #[wire(optional, as = u32)]
    pub foundation: Option<BlockId>,
    #[wire(optional, as = u32)]
    pub beach: Option<BlockId>,
}

/// Ground whose blocks follow a noise.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct NoiseGradientSurface {
    #[wire(each(as = u32))]
    pub non_replaceable: Vec<BlockId>,
    pub gradient: Vec<NoiseBlock>,
    pub noise: Noise,
}

/// A block, for a range of a noise.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct NoiseBlock {
    pub noise: Str,
    pub threshold: f32,
    pub min: f32,
    pub max: f32,
    #[wire(as = u32)]
    pub block: BlockId,
}

/// A noise, by its octaves.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct Noise {
    pub name: Str,
    pub first_octave: i32,
    #[wire(range = 1..=100)]
    pub amplitudes: Vec<f32>,
}
