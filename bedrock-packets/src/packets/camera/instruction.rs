//! Orders to the camera.

use wire_core::{Str, Wire};

use super::{Easing, SplineKind};
use crate::{Rotation, UniqueId, Vec2, Vec3};

/// Does what the `/camera` command does. Each field that is set is one order. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct CameraInstruction {
    #[wire(optional)]
    pub set: Option<SetCamera>,
    #[wire(optional)]
    pub clear: Option<bool>,
    #[wire(optional)]
    pub fade: Option<Fade>,
    #[wire(optional)]
    pub target: Option<Target>,
    #[wire(optional)]
    pub remove_target: Option<bool>,
    #[wire(optional)]
    pub field_of_view: Option<FieldOfView>,
    #[wire(optional)]
    pub spline: Option<PlaySpline>,
    #[wire(optional, as = i64)]
    pub attach_to: Option<UniqueId>,
    #[wire(optional)]
    pub detach: Option<bool>,
}

/// Switches to a preset, and overrides parts of it.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct SetCamera {
    /// An index into the last [`CameraPresets`](super::CameraPresets).
    pub preset: u32,
    #[wire(optional)]
    pub ease: Option<Ease>,
    #[wire(optional)]
    pub position: Option<Vec3>,
    #[wire(optional)]
    pub rotation: Option<Rotation>,
    /// A point to look at.
    #[wire(optional)]
    pub facing: Option<Vec3>,
    #[wire(optional)]
    pub view_offset: Option<Vec2>,
    #[wire(optional)]
    pub actor_offset: Option<Vec3>,
    #[wire(optional)]
    pub is_default: Option<bool>,
    pub remove_ignore_starting_values: bool,
}

/// How the camera gets to its new place.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct Ease {
    #[wire(oneof(tag = u8))]
    pub easing: Easing,
    /// In seconds.
    pub time: f32,
}

/// Fades the screen to a colour and back.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct Fade {
    #[wire(optional)]
    pub time: Option<FadeTime>,
    #[wire(optional)]
    pub color: Option<FadeColor>,
}

/// The stages of a fade, in seconds.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct FadeTime {
    pub fade_in: f32,
    pub hold: f32,
    pub fade_out: f32,
}

/// The colour of a fade, each part from 0 to 1.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq)]
#[wire(le, visit)]
pub struct FadeColor {
    pub red: f32,
    pub green: f32,
    pub blue: f32,
}

/// An actor for the camera to keep looking at.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct Target {
    #[wire(optional)]
    pub center_offset: Option<Vec3>,
    #[wire(as = i64)]
    pub actor: UniqueId,
}

/// Changes the field of view.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct FieldOfView {
    pub degrees: f32,
    pub ease_time: f32,
    pub easing: Easing,
    pub clear: bool,
}

/// Moves the camera along a path: the one given here, or one known by name.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct PlaySpline {
    pub total_time: f32,
    #[wire(oneof(tag = u8))]
    pub kind: SplineKind,
    pub control_points: Vec<Vec3>,
    pub progress_key_frames: Vec<ProgressStep>,
    pub rotation_key_frames: Vec<RotationStep>,
    #[wire(range = ..=1024)]
    pub name: Str,
    pub load_from_json: bool,
}

/// A [`ProgressKeyFrame`](super::ProgressKeyFrame) whose easing is always given.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct ProgressStep {
    pub progress: f32,
    pub time: f32,
    pub easing: Easing,
}

/// A [`RotationKeyFrame`](super::RotationKeyFrame) whose easing is always given.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct RotationStep {
    pub rotation: Vec3,
    pub time: f32,
    pub easing: Easing,
}

/// Shakes the camera, or stops it. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct CameraShake {
    /// From 0 to 4.
    pub intensity: f32,
    pub seconds: f32,
    pub kind: ShakeKind,
    pub action: ShakeAction,
}

/// Whether a shake moves the camera or turns it.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u8), visit)]
#[non_exhaustive]
pub enum ShakeKind {
    #[default]
    #[wire(tag = 0)]
    Positional,
    #[wire(tag = 1)]
    Rotational,
    #[wire(other)]
    Other(u8),
}

/// Whether a shake is added, or all are stopped.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u8), visit)]
#[non_exhaustive]
pub enum ShakeAction {
    #[default]
    #[wire(tag = 0)]
    Add,
    #[wire(tag = 1)]
    Stop,
    #[wire(other)]
    Other(u8),
}
