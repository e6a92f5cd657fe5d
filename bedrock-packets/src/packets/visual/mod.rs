//! Particles, weather, fog, lighting and shapes drawn in the world.

#![allow(missing_docs, reason = "a field has a comment only where its name falls short")]

mod environment;
mod event;
mod event_kind;
mod graphics;
mod shape;

pub use environment::{
    AlignmentKind, AttributeLayer, AttributeState, AttributeValue, BoolAttribute, BoolOperation,
    ClientboundAttributeLayerSync, ColorAttribute, ColorOperation, EnvironmentAttribute, FloatAttribute,
    FloatOperation, LayerSettings, LayerUpdate, LegacyAttributeState, NoiseAlignment, NoiseTransition,
    RemoveAttributes, SetAttributes, SetLayerSettings, StringAttribute, StringOperation, Transition,
};
pub use event::{LevelEvent, LevelEventGeneric, SpawnParticleEffect};
pub use event_kind::LevelEventKind;
pub use graphics::{
    ClientboundTextureShift, GraphicsOverrideParameter, GraphicsParameter, PlayerFog, TextureShiftAction,
};
pub use shape::{
    Arrow, Cone, Cylinder, Ellipsoid, Geometry, Label, PrimitiveShapes, Pyramid, Shape, ShapeKind,
};
