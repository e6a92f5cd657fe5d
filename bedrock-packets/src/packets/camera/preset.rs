//! Named setups of the camera.

use wire_core::{Str, Wire};

use super::TargetMode;
use crate::movement::ControlScheme;
use crate::{Vec2, Vec3};

/// Defines the presets that a [`CameraInstruction`](super::CameraInstruction) chooses from. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct CameraPresets {
    pub presets: Vec<Preset>,
}

/// A setup of the camera. A field that is `None` comes from the parent.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct Preset {
    pub name: Str,
    pub parent: Str,
    #[wire(optional)]
    pub x: Option<f32>,
    #[wire(optional)]
    pub y: Option<f32>,
    #[wire(optional)]
    pub z: Option<f32>,
    #[wire(optional)]
    pub pitch: Option<f32>,
    #[wire(optional)]
    pub yaw: Option<f32>,
    #[wire(optional)]
    pub rotation_speed: Option<f32>,
    #[wire(optional)]
    pub snap_to_target: Option<bool>,
    #[wire(optional)]
    pub horizontal_rotation_limit: Option<Vec2>,
    #[wire(optional)]
    pub vertical_rotation_limit: Option<Vec2>,
    #[wire(optional)]
    pub continue_targeting: Option<bool>,
    #[wire(optional)]
    pub block_listening_radius: Option<f32>,
    #[wire(optional)]
    pub view_offset: Option<Vec2>,
    #[wire(optional)]
    pub actor_offset: Option<Vec3>,
    #[wire(optional)]
    pub radius: Option<f32>,
    #[wire(optional)]
    pub yaw_limit_min: Option<f32>,
    #[wire(optional)]
    pub yaw_limit_max: Option<f32>,
    #[wire(optional)]
    pub listener: Option<Listener>,
    #[wire(optional)]
    pub player_effects: Option<bool>,
    #[wire(optional)]
    pub aim_assist: Option<PresetAimAssist>,
    #[wire(optional)]
    pub control_scheme: Option<ControlScheme>,
    #[wire(since = 2193)]
    pub apply_inherited_starting_rotation: bool,
    #[wire(optional, since = 2193)]
    pub starting_rotation: Option<Vec2>,
}

/// From where sounds are heard.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u8), visit)]
#[non_exhaustive]
pub enum Listener {
    #[default]
    #[wire(tag = 0)]
    Camera,
    #[wire(tag = 1)]
    Player,
    #[wire(other)]
    Other(u8),
}

/// The aim assist of a camera preset.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct PresetAimAssist {
    #[wire(optional)]
    pub preset: Option<Str>,
    #[wire(optional)]
    pub target_mode: Option<TargetMode>,
    #[wire(optional)]
    pub view_angle: Option<Vec2>,
    #[wire(optional)]
    pub distance: Option<f32>,
}
