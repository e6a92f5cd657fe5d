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
    /// The actor's feet, with some exceptions: add 1.62 for a player, 0.49 for TNT or a falling block, and 0.125 for a
    /// dropped item.
    pub position: Vec3,
    /// In 256ths of a turn, as are the yaws, so 64 looks straight down and 192 straight up.
    pub pitch: u8,
    pub yaw: u8,
    /// Only a mob has a head to turn. For any other actor it is 0.
    pub head_yaw: u8,
}

bitflags! {
    /// How a [`MoveActorAbsolute`] moves its actor.
    #[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    #[wire(le, flags(u8), visit)]
    pub struct MoveFlags: u8 {
        const ON_GROUND = 1;
        /// Asks the client to put the actor there at once, and not to glide it there. In a [`MoveActorDelta`] this is
        /// `force_move`.
        const TELEPORT = 1 << 1;
        /// The move also applies to an actor that the client moves by itself. In a [`MoveActorDelta`] this is
        /// `force_move_local`.
        const FORCE_MOVE = 1 << 2;
        /// The client ends the actor's previous move before it starts this one.
        const FORCE_COMPLETION = 1 << 3;
    }
}

/// Moves an actor by the coordinates that changed. They are new values, not differences. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct MoveActorDelta {
    pub actor: RuntimeId,
    /// A coordinate in the world, measured as in [`MoveActorAbsolute`]. Each coordinate or angle that is `None` stays
    /// as it was.
    #[wire(optional)]
    pub x: Option<f32>,
    #[wire(optional)]
    pub y: Option<f32>,
    #[wire(optional)]
    pub z: Option<f32>,
    /// In 256ths of a turn, as are the yaws, so 64 looks straight down and -64 straight up.
    #[wire(optional)]
    pub pitch: Option<i8>,
    #[wire(optional)]
    pub yaw: Option<i8>,
    /// Only a mob has a head to turn.
    #[wire(optional)]
    pub head_yaw: Option<i8>,
    pub on_ground: bool,
    /// Set it for a teleport, so that the actor doesn't glide to its new place.
    pub force_move: bool,
    /// Whether the move also applies to an actor that the client moves by itself.
    pub force_move_local: bool,
    /// Whether the client ends the actor's previous move before it starts this one.
    pub force_completion: bool,
    /// How many ticks the client takes to glide the actor there. A server gives the time until its next update.
    #[wire(varuint, since = 2193)]
    pub ticks: u64,
}

/// Sets an actor's velocity, as for knockback. Sent by the server.
///
/// It moves the client's own player, or a boat or a horse that the player steers. Most other actors move only when the
/// server sends their position.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct SetActorMotion {
    pub actor: RuntimeId,
    /// In blocks a tick. It replaces the old velocity, so zero stops the actor.
    pub velocity: Vec3,
    /// For the client's own player or their vehicle, the `tick` of the last `PlayerAuthInput` that the server has
    /// handled. For any other actor it is 0.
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
