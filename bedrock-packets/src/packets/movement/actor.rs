//! Moving any actor.

use bitflags::bitflags;
use wire_core::Wire;

use crate::{RuntimeId, Vec3};

/// Moves an actor. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct MoveActorAbsolute {
    pub actor: RuntimeId,
    pub flags: MoveFlags,
    pub position: Vec3,
    /// In 256ths of a turn, as are the yaws.
    pub pitch: u8,
    pub yaw: u8,
    pub head_yaw: u8,
}

bitflags! {
    /// How a [`MoveActorAbsolute`] moves its actor.
    #[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    #[wire(le, flags(u8), visit)]
    pub struct MoveFlags: u8 {
        const ON_GROUND = 1;
        const TELEPORT = 1 << 1;
        const FORCE_MOVE = 1 << 2;
        const FORCE_COMPLETION = 1 << 3;
    }
}

/// Moves an actor by the coordinates that changed. They are new values, not differences. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct MoveActorDelta {
    pub actor: RuntimeId,
    #[wire(optional)]
    pub x: Option<f32>,
    #[wire(optional)]
    pub y: Option<f32>,
    #[wire(optional)]
    pub z: Option<f32>,
    /// In 256ths of a turn, as are the yaws.
    #[wire(optional)]
    pub pitch: Option<i8>,
    #[wire(optional)]
    pub yaw: Option<i8>,
    #[wire(optional)]
    pub head_yaw: Option<i8>,
    pub on_ground: bool,
    pub force_move: bool,
    pub force_move_local: bool,
    pub force_completion: bool,
    #[wire(varuint, since = 2193)]
    pub ticks: u64,
}

/// Sets an actor's velocity, as for knockback. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct SetActorMotion {
    pub actor: RuntimeId,
    /// In blocks a tick.
    pub velocity: Vec3,
    #[wire(varuint)]
    pub tick: u64,
}

/// Gives an actor's velocity, so that the client can move it smoothly. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct MotionPredictionHints {
    pub actor: RuntimeId,
    pub velocity: Vec3,
    pub on_ground: bool,
}

/// Starts a boost that the client must predict, such as that of a firework. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct MovementEffect {
    pub actor: RuntimeId,
    pub kind: Boost,
    /// In ticks.
    #[wire(varint)]
    pub duration: i32,
    #[wire(varuint)]
    pub tick: u64,
}

/// What speeds an actor up.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = varint), visit)]
#[non_exhaustive]
pub enum Boost {
    #[default]
    #[wire(tag = 0)]
    Glide,
    #[wire(tag = 1)]
    Dolphin,
    #[wire(tag = 2)]
    Geyser,
    #[wire(other)]
    Other(i32),
}
