//! Layers of attributes of the environment, such as the colour of the sky.

use wire_core::{Str, Wire};

use crate::Dimension;
use crate::camera::Easing;

/// Changes the layers of attributes that make up the environment.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct ClientboundAttributeLayerSync {
    pub update: LayerUpdate,
}

/// What a [`ClientboundAttributeLayerSync`] does.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(le, advisory, oneof(tag = varuint), visit)]
#[non_exhaustive]
pub enum LayerUpdate {
    #[wire(tag = 0)]
    Layers(#[wire(range = ..=512)] Vec<AttributeLayer>),
    #[wire(tag = 1)]
    Settings(SetLayerSettings),
    #[wire(tag = 2)]
    SetAttributes(SetAttributes),
    #[wire(tag = 3)]
    RemoveAttributes(RemoveAttributes),
}

impl Default for LayerUpdate {
    fn default() -> Self {
        Self::Layers(Vec::default())
    }
}

/// New settings for a layer.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct SetLayerSettings {
    #[wire(range = ..=128)]
    pub layer: Str,
    pub dimension: Dimension,
    pub settings: LayerSettings,
}

/// New values for attributes of a layer.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct SetAttributes {
    #[wire(range = ..=128)]
    pub layer: Str,
    pub dimension: Dimension,
    #[wire(range = ..=1024)]
    pub attributes: Vec<EnvironmentAttribute>,
}

/// The names of attributes to take from a layer.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct RemoveAttributes {
    #[wire(range = ..=128)]
    pub layer: Str,
    pub dimension: Dimension,
    #[wire(range = ..=1024)]
    pub attributes: Vec<Str>,
}

/// A layer of attributes in a dimension.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct AttributeLayer {
    #[wire(range = ..=128)]
    pub name: Str,
    /// Since 2207, each [`NoiseTransition`] names its own.
    #[wire(optional, range = ..=128, until = 2207, lossless)]
    pub noise: Option<Str>,
    pub dimension: Dimension,
    pub settings: LayerSettings,
    #[wire(range = ..=1024)]
    pub attributes: Vec<EnvironmentAttribute>,
}

/// How a layer blends with the others.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct LayerSettings {
    pub priority: i32,
    pub weight: f32,
    pub enabled: bool,
    pub transitions_paused: bool,
}

/// An attribute of the environment.
///
/// Its form changed at 2207 in a way that doesn't convert, so each version has a field of its own. Encoding fails
/// if the field that the version lacks isn't at its default.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct EnvironmentAttribute {
    #[wire(range = ..=128)]
    pub name: Str,
    #[wire(until = 2207, lossless)]
    pub legacy_state: LegacyAttributeState,
    #[wire(since = 2207, lossless)]
    pub state: AttributeState,
}

/// The value of an attribute and its transition, before 2207.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct LegacyAttributeState {
    #[wire(optional)]
    pub from: Option<AttributeValue>,
    pub value: AttributeValue,
    #[wire(optional)]
    pub to: Option<AttributeValue>,
    pub elapsed_ticks: u32,
    pub total_ticks: u32,
    pub easing: Easing,
    pub local_ticks: u32,
    pub follows_noise: bool,
    #[wire(since = 2193)]
    pub noise_alignment: NoiseAlignment,
}

/// The value of an attribute, or how it is changing.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(le, oneof(tag = varuint), visit)]
#[non_exhaustive]
pub enum AttributeState {
    #[wire(tag = 0)]
    Constant(AttributeValue),
    #[wire(tag = 1)]
    Transition(Transition),
    #[wire(tag = 2)]
    NoiseTransition(NoiseTransition),
}

impl Default for AttributeState {
    fn default() -> Self {
        Self::Constant(AttributeValue::default())
    }
}

/// A change of an attribute over time.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct Transition {
    pub from: AttributeValue,
    pub to: AttributeValue,
    #[wire(varuint)]
    pub total_ticks: u32,
    #[wire(varuint)]
    pub elapsed_ticks: u32,
    #[wire(oneof(tag = varuint_signed))]
    pub easing: Easing,
    #[wire(range = ..=128)]
    pub clock: Str,
}

/// A change of an attribute that spreads by a noise.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct NoiseTransition {
    pub from: AttributeValue,
    pub to: AttributeValue,
    #[wire(varuint)]
    pub total_ticks: u32,
    #[wire(varuint)]
    pub elapsed_ticks: u32,
    #[wire(oneof(tag = varuint_signed))]
    pub easing: Easing,
    pub clock: Str,
    #[wire(varuint)]
    pub local_ticks: u32,
    pub noise: Str,
    pub noise_alignment: NoiseAlignment,
}

/// How a transition is lined up with its noise.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct NoiseAlignment {
    pub kind: AlignmentKind,
    #[wire(varuint)]
    pub value: u32,
}

/// What a [`NoiseAlignment`] lines up.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u8), visit)]
#[non_exhaustive]
pub enum AlignmentKind {
    #[default]
    #[wire(tag = 0)]
    MinLocalTransitionEnd,
    #[wire(other)]
    Other(u8),
}

/// A value, and how it combines with the layers below.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(le, oneof(tag = varuint), visit)]
#[non_exhaustive]
pub enum AttributeValue {
    #[wire(tag = 0)]
    Bool(BoolAttribute),
    #[wire(tag = 1)]
    Float(FloatAttribute),
    #[wire(tag = 2)]
    Color(ColorAttribute),
    #[wire(tag = 3, since = 2259)]
    String(StringAttribute),
}

impl Default for AttributeValue {
    fn default() -> Self {
        Self::Bool(BoolAttribute::default())
    }
}

/// A switch.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct BoolAttribute {
    pub value: bool,
    pub operation: BoolOperation,
}

/// A number.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct FloatAttribute {
    pub value: f32,
    pub operation: FloatOperation,
    #[wire(optional)]
    pub min: Option<f32>,
    #[wire(optional)]
    pub max: Option<f32>,
}

/// A colour.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct ColorAttribute {
    pub value: [i32; 4],
    pub operation: ColorOperation,
}

/// A text.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct StringAttribute {
    #[wire(range = ..=128)]
    pub value: Str,
    pub operation: StringOperation,
}

/// How a switch combines with the layers below.
#[derive(Wire, Clone, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = string), ignore_case, visit)]
#[non_exhaustive]
pub enum BoolOperation {
    #[default]
    #[wire(tag = "override")]
    Override,
    #[wire(tag = "alpha_blend")]
    AlphaBlend,
    #[wire(tag = "and")]
    And,
    #[wire(tag = "nand")]
    Nand,
    #[wire(tag = "or")]
    Or,
    #[wire(tag = "nor")]
    Nor,
    #[wire(tag = "xor")]
    Xor,
    #[wire(tag = "xnor")]
    Xnor,
    #[wire(other)]
    Other(Str),
}

/// How a number combines with the layers below.
#[derive(Wire, Clone, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = string), ignore_case, visit)]
#[non_exhaustive]
pub enum FloatOperation {
    #[default]
    #[wire(tag = "override")]
    Override,
    #[wire(tag = "alpha_blend")]
    AlphaBlend,
    #[wire(tag = "add")]
    Add,
    #[wire(tag = "subtract")]
    Subtract,
    #[wire(tag = "multiply")]
    Multiply,
    #[wire(tag = "minimum")]
    Minimum,
    #[wire(tag = "maximum")]
    Maximum,
    #[wire(other)]
    Other(Str),
}

/// How a colour combines with the layers below.
#[derive(Wire, Clone, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = string), ignore_case, visit)]
#[non_exhaustive]
pub enum ColorOperation {
    #[default]
    #[wire(tag = "override")]
    Override,
    #[wire(tag = "alpha_blend")]
    AlphaBlend,
    #[wire(tag = "add")]
    Add,
    #[wire(tag = "subtract")]
    Subtract,
    #[wire(tag = "multiply")]
    Multiply,
    #[wire(other)]
    Other(Str),
}

/// How a text combines with the layers below.
#[derive(Wire, Clone, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = string), ignore_case, visit)]
#[non_exhaustive]
pub enum StringOperation {
    #[default]
    #[wire(tag = "override")]
    Override,
    #[wire(other)]
    Other(Str),
}
