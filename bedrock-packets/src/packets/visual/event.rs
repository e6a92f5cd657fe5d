//! Effects at a place in the world.

use wire_core::{Str, Wire};

use super::LevelEventKind;
use crate::nbt::RawCompound;
use crate::types::ids::SignedBlock;
use crate::{Dimension, UniqueId, Vec3};

/// Shows particles, plays a sound or changes the weather. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct LevelEvent {
    pub kind: LevelEventKind,
    pub position: Vec3,
    /// It depends on the kind: a block's id, a colour or a strength.
    #[wire(varint, visit(via = SignedBlock, when = kind.has_block()))]
    pub data: i32,
}

/// A [`LevelEvent`] whose data is NBT. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct LevelEventGeneric {
    pub kind: LevelEventKind,
    pub data: RawCompound,
}

/// Starts a particle effect of a resource pack. Sent by the server.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct SpawnParticleEffect {
    #[wire(as = u8)]
    pub dimension: Dimension,
    /// The actor that the position is relative to, or -1.
    pub actor: UniqueId,
    pub position: Vec3,
    pub name: Str,
    /// JSON.
    #[wire(optional)]
    pub molang_variables: Option<Str>,
}

impl Default for SpawnParticleEffect {
    fn default() -> Self {
        Self {
            dimension: Dimension::default(),
            actor: UniqueId(-1),
            position: Vec3::default(),
            name: Str::new(),
            molang_variables: None,
        }
    }
}
