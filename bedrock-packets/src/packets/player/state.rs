//! A player's life and options.

use wire_core::{Str, Wire};

use crate::actor::ActorType;
use crate::{RuntimeId, Vec3};

/// Says that the loading screen is gone and the player is in the world. Sent by the client.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct SetLocalPlayerAsInitialized {
    pub player: RuntimeId,
}

/// A step of respawning after death. Both sides send it in turn, in the order that [`RespawnState`] describes.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct Respawn {
    /// From the server, where the player's eyes will be, 1.62 above the feet. If that is in another dimension, send a
    /// `ChangeDimension` first.
    pub position: Vec3,
    pub state: RespawnState,
    /// The client's own runtime id, from `StartGame`.
    pub player: RuntimeId,
}

/// How far a respawn is.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u8), visit)]
#[non_exhaustive]
pub enum RespawnState {
    /// The server sends it when the player dies.
    #[default]
    #[wire(tag = 0)]
    SearchingForSpawn,
    /// The server's answer to `ClientReadyToSpawn`, with the final position.
    #[wire(tag = 1)]
    ReadyToSpawn,
    /// The client asks to respawn. It is the only state that a client sends.
    #[wire(tag = 2)]
    ClientReadyToSpawn,
    #[wire(other)]
    Other(u8),
}

/// Sets the player's health, in half hearts. Sent by the server; `UpdateAttributes` does the same.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct SetHealth {
    #[wire(varint)]
    pub health: i32,
}

/// Says what type of actor last hurt the player. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct SetLastHurtBy {
    pub actor_type: ActorType,
}

/// Reports settings that the player changed. Sent by the client.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct UpdateClientOptions {
    #[wire(optional)]
    pub graphics_mode: Option<GraphicsMode>,
    #[wire(optional)]
    pub filter_profanity: Option<bool>,
}

/// How a client draws the world.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u8), visit)]
#[non_exhaustive]
pub enum GraphicsMode {
    #[default]
    #[wire(tag = 0)]
    Simple,
    #[wire(tag = 1)]
    Fancy,
    #[wire(tag = 2)]
    Advanced,
    #[wire(tag = 3)]
    RayTraced,
    #[wire(other)]
    Other(u8),
}

/// Starts or stops recording the player's screen. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct PlayerVideoCapture {
    #[wire(repeat = 2)]
    pub action: CaptureAction,
}

/// Whether a recording starts or stops.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(le, oneof(tag = varuint), visit)]
#[non_exhaustive]
pub enum CaptureAction {
    #[wire(tag = 0)]
    Start(Capture),
    #[wire(tag = 1)]
    Stop,
}

impl Default for CaptureAction {
    fn default() -> Self {
        Self::Start(Capture::default())
    }
}

/// How to record.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct Capture {
    pub frame_rate: u32,
    pub file_prefix: Str,
}

impl Default for Capture {
    fn default() -> Self {
        Self { frame_rate: 30, file_prefix: Str::new() }
    }
}

/// Hides or shows the player's own armour. Sent by the client.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct PlayerToggleArmorVisibilityRequest {
    pub hide_armor: bool,
}
