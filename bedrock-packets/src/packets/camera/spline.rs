//! Paths for the camera to follow.

use wire_core::{Str, Wire};

use super::Easing;
use crate::Vec3;
use crate::types::quote::Quoted;

/// Defines camera paths that the `/camera` command can play later. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct CameraSpline {
    /// The paths, each known by its name.
    pub splines: Vec<Spline>,
}

/// A path for the camera, with its timing and where it looks.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct Spline {
    /// As `namespace:name`, each part of letters, digits and underscores.
    #[wire(rule = is_namespaced(name))]
    pub name: Str,
    /// In seconds.
    #[wire(range = 0.0..)]
    pub total_time: f32,
    pub kind: SplineKind,
    /// Positions in the world.
    pub control_points: Vec<Vec3>,
    pub progress_key_frames: Vec<ProgressKeyFrame>,
    pub rotation_key_frames: Vec<RotationKeyFrame>,
}

fn is_namespaced(name: &str) -> Result<(), String> {
    let is_word = |part: &str| {
        !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
    };
    if name.split_once(':').is_some_and(|(namespace, name)| is_word(namespace) && is_word(name)) {
        return Ok(());
    }
    Err(format!("{} isn't `namespace:name`, each of letters, digits and underscores", Quoted::short(name)))
}

/// How a path runs between its control points.
#[derive(Wire, Clone, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = string), ignore_case, visit)]
#[non_exhaustive]
pub enum SplineKind {
    #[default]
    #[wire(tag = 0, tag = "catmullrom")]
    CatmullRom,
    #[wire(tag = 1, tag = "linear")]
    Linear,
    /// A number that this release has no name for.
    #[wire(other(int))]
    Other(u8),
    /// A name that this release doesn't know.
    #[wire(other(string))]
    OtherName(Str),
}

/// How far along its path the camera is at a moment.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct ProgressKeyFrame {
    /// From 0, the start, to 1, the end.
    #[wire(range = 0.0..=1.0)]
    pub progress: f32,
    /// In seconds.
    #[wire(range = 0.0..)]
    pub time: f32,
    /// On the way to this frame. `None` is linear.
    #[wire(optional)]
    pub easing: Option<Easing>,
}

/// Where the camera looks at a moment.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct RotationKeyFrame {
    /// Around each axis, in degrees.
    pub rotation: Vec3,
    /// In seconds.
    #[wire(range = 0.0..)]
    pub time: f32,
    /// On the way to this frame. `None` is linear.
    #[wire(optional)]
    pub easing: Option<Easing>,
}
