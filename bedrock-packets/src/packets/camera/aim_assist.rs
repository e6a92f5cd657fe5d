//! Help with aiming.

use wire_core::{Str, Wire};

use crate::Vec2;

/// Turns aim assist on or off. Sent by the server.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct CameraAimAssist {
    pub preset: Str,
    /// The width and height of the area searched, in degrees.
    pub view_angle: Vec2,
    #[wire(range = 1.0..=16.0)]
    pub distance: f32,
    pub target_mode: TargetMode,
    pub action: AimAssistAction,
    pub show_debug_render: bool,
}

impl Default for CameraAimAssist {
    fn default() -> Self {
        Self {
            preset: Str::new(),
            view_angle: Vec2::default(),
            distance: 1.0,
            target_mode: TargetMode::default(),
            action: AimAssistAction::default(),
            show_debug_render: false,
        }
    }
}

/// Whether aim assist prefers what is nearest the crosshair, or nearest the player.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u8), visit)]
#[non_exhaustive]
pub enum TargetMode {
    #[default]
    #[wire(tag = 0)]
    Angle,
    #[wire(tag = 1)]
    Distance,
    #[wire(other)]
    Other(u8),
}

/// Whether aim assist is turned on or off.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u8), visit)]
#[non_exhaustive]
pub enum AimAssistAction {
    #[default]
    #[wire(tag = 0)]
    Set,
    #[wire(tag = 1)]
    Clear,
    #[wire(other)]
    Other(u8),
}

/// Reports the aim assist that a camera preset brought. Sent by the client.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct ClientCameraAimAssist {
    pub camera_preset: Str,
    pub action: ClientAimAssistAction,
    pub is_allowed: bool,
}

/// Whether a camera preset turned aim assist on or off.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u8), visit)]
#[non_exhaustive]
pub enum ClientAimAssistAction {
    #[default]
    #[wire(tag = 0)]
    SetFromCameraPreset,
    #[wire(tag = 1)]
    Clear,
    #[wire(other)]
    Other(u8),
}

/// Defines what aim assist prefers. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct CameraAimAssistPresets {
    pub categories: Vec<AimAssistCategory>,
    pub presets: Vec<AimAssistPreset>,
    pub operation: PresetOperation,
}

/// Whether aim assist presets replace the old ones, or join them.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u8), visit)]
#[non_exhaustive]
pub enum PresetOperation {
    #[default]
    #[wire(tag = 0)]
    Set,
    #[wire(tag = 1)]
    AddToExisting,
    #[wire(other)]
    Other(u8),
}

/// The priorities of targets, each by name.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct AimAssistCategory {
    pub name: Str,
    pub actors: Vec<(Str, i32)>,
    pub blocks: Vec<(Str, i32)>,
    pub block_tags: Vec<(Str, i32)>,
    pub actor_families: Vec<(Str, i32)>,
    #[wire(optional, range = 0..=100)]
    pub actor_default: Option<i32>,
    #[wire(optional, range = 0..=100)]
    pub block_default: Option<i32>,
}

/// Which category applies with which item in hand.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct AimAssistPreset {
    pub name: Str,
    pub exclusions: AimAssistExclusions,
    pub liquid_targeting_items: Vec<Str>,
    pub item_categories: Vec<(Str, Str)>,
    #[wire(optional)]
    pub default_category: Option<Str>,
    #[wire(optional)]
    pub empty_hand_category: Option<Str>,
}

/// What aim assist never targets.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct AimAssistExclusions {
    pub blocks: Vec<Str>,
    pub actors: Vec<Str>,
    pub block_tags: Vec<Str>,
    pub actor_families: Vec<Str>,
}

/// Sets the priorities of particular actors for aim assist. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct CameraAimAssistActorPriority {
    pub priorities: Vec<ActorPriority>,
}

/// The priority of an actor, in one preset and category.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct ActorPriority {
    pub preset_index: i32,
    pub category_index: i32,
    pub actor_index: i32,
    pub priority: i32,
}
