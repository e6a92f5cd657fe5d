//! Moving a player, and correcting what the client predicted.

use bitflags::bitflags;
use wire_core::Wire;

use crate::actor::{ActorFlags, SplitFlags};
use crate::{Rotation, RuntimeId, UniqueId, Vec3};

/// Moves or teleports a player. Sent by the server; clients send [`PlayerAuthInput`](super::PlayerAuthInput).
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct MovePlayer {
    /// The client's own player, or another that it sees.
    pub player: RuntimeId,
    /// Where the player's eyes are, 1.62 above the feet.
    pub position: Vec3,
    pub rotation: Rotation,
    /// In degrees, and nearly always the same as the yaw of `rotation`.
    pub head_yaw: f32,
    pub mode: MoveMode,
    /// It hardly matters to a client, which works this out again in each frame.
    pub on_ground: bool,
    /// What the player rides, or 0. A client ignores it; mount a player with `SetActorLink`.
    pub vehicle: RuntimeId,
    /// Set it when `mode` is `Teleport`. Its default will do.
    #[wire(optional)]
    pub teleport: Option<Teleport>,
    /// For the client's own player, the `tick` of the last `PlayerAuthInput` that the server has handled. With 0, the
    /// client moves the player at once and replays no input.
    #[wire(varuint)]
    pub tick: u64,
}

/// How a [`MovePlayer`] moves its player.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u8), visit)]
#[non_exhaustive]
pub enum MoveMode {
    #[default]
    #[wire(tag = 0)]
    Normal,
    #[wire(tag = 1)]
    Respawn,
    /// Positions from before the teleport are still on their way from the client. Ignore them until one comes with
    /// [`HandledTeleport`](super::Input::HandledTeleport).
    #[wire(tag = 2)]
    Teleport,
    #[wire(tag = 3)]
    HeadOnly,
    #[wire(other)]
    Other(u8),
}

/// What teleported a player.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct Teleport {
    /// 0 is unknown, 1 a projectile, 2 a chorus fruit, 3 a command and 4 an actor's behaviour.
    pub cause: i32,
    /// The number of the type of actor that did it, such as an ender pearl. Servers send 0 when there is none.
    pub source_actor_type: i32,
}

/// Says where the player really was at a tick. The client replays its input from there. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct CorrectPlayerMovePrediction {
    pub subject: Subject,
    pub position: Vec3,
    pub velocity: Vec3,
    pub rotation: Rotation,
    #[wire(optional)]
    pub vehicle_angular_velocity: Option<f32>,
    pub on_ground: bool,
    #[wire(varuint)]
    pub tick: u64,
}

/// Whose movement is corrected.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u8), visit)]
#[non_exhaustive]
pub enum Subject {
    #[default]
    #[wire(tag = 0)]
    Player,
    #[wire(tag = 1)]
    Vehicle,
    #[wire(other)]
    Other(u8),
}

/// Where the server has the player after a move. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct ServerPlayerPostMovePosition {
    pub position: Vec3,
}

/// What the client predicts movement from. Sent by the client after corrections.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct ClientMovementPredictionSync {
    #[wire(visit(via = SplitFlags))]
    pub flags: ActorFlags,
    /// Scale, width and height.
    pub bounding_box: [f32; 3],
    pub movement_attributes: [f32; 9],
    pub actor: UniqueId,
    pub is_flying: bool,
}

/// Stops the client from acting on some inputs. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct UpdateClientInputLocks {
    pub locks: InputLocks,
}

bitflags! {
    /// The inputs that a client ignores.
    #[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    #[wire(le, flags(varuint), visit)]
    pub struct InputLocks: u32 {
        const CAMERA = 1 << 1;
        const MOVEMENT = 1 << 2;
        const LATERAL_MOVEMENT = 1 << 4;
        const SNEAK = 1 << 5;
        const JUMP = 1 << 6;
        const MOUNT = 1 << 7;
        const DISMOUNT = 1 << 8;
        const FORWARD = 1 << 9;
        const BACKWARD = 1 << 10;
        const LEFT = 1 << 11;
        const RIGHT = 1 << 12;
    }
}

/// Sets how movement keys relate to the camera.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct ClientboundControlSchemeSet {
    pub scheme: ControlScheme,
}

/// How movement keys relate to the camera.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u8), visit)]
#[non_exhaustive]
pub enum ControlScheme {
    #[default]
    #[wire(tag = 0)]
    LockedPlayerRelativeStrafe,
    #[wire(tag = 1)]
    CameraRelative,
    #[wire(tag = 2)]
    CameraRelativeStrafe,
    #[wire(tag = 3)]
    PlayerRelative,
    #[wire(tag = 4)]
    PlayerRelativeStrafe,
    #[wire(other)]
    Other(u8),
}
