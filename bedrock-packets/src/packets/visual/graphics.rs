//! Fog, lighting and textures.

use wire_core::{Str, Wire};

use crate::Vec3;

/// Sets the fogs that the player sees, from the bottom of the stack up. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct PlayerFog {
    #[wire(case(since = 2259, range = ..=16))]
    pub fogs: Vec<Str>,
}

/// Overrides one setting of Vibrant Visuals in a biome. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct GraphicsOverrideParameter {
    /// Each a time of day and the value then.
    #[wire(range = ..=255)]
    pub key_frames: Vec<(f32, Vec3)>,
    #[wire(optional)]
    pub float_value: Option<f32>,
    #[wire(optional)]
    pub vec3_value: Option<Vec3>,
    #[wire(range = ..=255)]
    pub biome: Str,
    #[wire(optional, range = ..=255)]
    pub player: Option<Str>,
    pub parameter: GraphicsParameter,
    pub reset: bool,
}

/// A setting of Vibrant Visuals.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u8), visit)]
#[non_exhaustive]
pub enum GraphicsParameter {
    #[default]
    #[wire(tag = 0)]
    SkyZenithColor,
    #[wire(tag = 1)]
    SkyHorizonColor,
    #[wire(tag = 2)]
    HorizonBlendMin,
    #[wire(tag = 3)]
    HorizonBlendMax,
    #[wire(tag = 4)]
    HorizonBlendStart,
    #[wire(tag = 5)]
    HorizonBlendMieStart,
    #[wire(tag = 6)]
    RayleighStrength,
    #[wire(tag = 7)]
    SunMieStrength,
    #[wire(tag = 8)]
    MoonMieStrength,
    #[wire(tag = 9)]
    SunGlareShape,
    #[wire(tag = 10)]
    Chlorophyll,
    #[wire(tag = 11)]
    Cdom,
    #[wire(tag = 12)]
    SuspendedSediment,
    #[wire(tag = 13)]
    WavesDepth,
    #[wire(tag = 14)]
    WavesFrequency,
    #[wire(tag = 15)]
    WavesFrequencyScaling,
    #[wire(tag = 16)]
    WavesSpeed,
    #[wire(tag = 17)]
    WavesSpeedScaling,
    #[wire(tag = 18)]
    WavesShape,
    #[wire(tag = 19)]
    WavesOctaves,
    #[wire(tag = 20)]
    WavesMix,
    #[wire(tag = 21)]
    WavesPull,
    #[wire(tag = 22)]
    WavesDirectionIncrement,
    #[wire(tag = 23)]
    MidtonesContrast,
    #[wire(tag = 24)]
    HighlightsContrast,
    #[wire(tag = 25)]
    ShadowsContrast,
    #[wire(tag = 26)]
    HighlightsGain,
    #[wire(tag = 27)]
    HighlightsGamma,
    #[wire(tag = 28)]
    HighlightsOffset,
    #[wire(tag = 29)]
    HighlightsSaturation,
    #[wire(tag = 30)]
    MidtonesGain,
    #[wire(tag = 31)]
    MidtonesGamma,
    #[wire(tag = 32)]
    MidtonesOffset,
    #[wire(tag = 33)]
    MidtonesSaturation,
    #[wire(tag = 34)]
    ShadowsGain,
    #[wire(tag = 35)]
    ShadowsGamma,
    #[wire(tag = 36)]
    ShadowsOffset,
    #[wire(tag = 37)]
    ShadowsSaturation,
    #[wire(tag = 38)]
    HighlightsMin,
    #[wire(tag = 39)]
    ShadowsMax,
    #[wire(tag = 40)]
    Temperature,
    #[wire(tag = 41)]
    SunColor,
    #[wire(tag = 42)]
    SunIlluminance,
    #[wire(tag = 43)]
    MoonColor,
    #[wire(tag = 44)]
    MoonIlluminance,
    #[wire(tag = 45)]
    FlashColor,
    #[wire(tag = 46)]
    FlashIlluminance,
    #[wire(tag = 47)]
    AmbientColor,
    #[wire(tag = 48)]
    AmbientIlluminance,
    #[wire(tag = 49)]
    EmissiveDesaturation,
    #[wire(tag = 50)]
    SkyIntensity,
    #[wire(tag = 51)]
    OrbitalOffsetDegrees,
    #[wire(other)]
    Other(u8),
}

/// Blends a set of textures from one step to another.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct ClientboundTextureShift {
    pub action: TextureShiftAction,
    pub collection: Str,
    pub from_step: Str,
    pub to_step: Str,
    pub all_steps: Vec<Str>,
    #[wire(varuint)]
    pub elapsed_ticks: u64,
    #[wire(varuint)]
    pub total_ticks: u64,
    pub enabled: bool,
}

/// What a [`ClientboundTextureShift`] does.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u8), visit)]
#[non_exhaustive]
pub enum TextureShiftAction {
    #[default]
    #[wire(tag = 0)]
    Invalid,
    #[wire(tag = 1)]
    Initialize,
    #[wire(tag = 2)]
    Start,
    #[wire(tag = 3)]
    SetEnabled,
    #[wire(tag = 4)]
    Sync,
    #[wire(other)]
    Other(u8),
}
