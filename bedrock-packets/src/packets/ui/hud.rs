//! What is drawn over the game.

use uuid::Uuid;
use wire_core::{Str, Wire};

use crate::encoding::UuidHalves;
use crate::{Color, Dimension, UniqueId, Vec2, Vec3};

/// Shows, changes or removes a boss bar. The client also sends it, to subscribe to one.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct BossEvent {
    /// The client shows the bar only while it knows this actor.
    pub boss: UniqueId,
    #[wire(until = 2193)]
    pub player: UniqueId,
    pub action: BossAction,
    #[wire(range = ..=256)]
    pub name: Str,
    #[wire(range = ..=256)]
    pub filtered_name: Str,
    /// From 0 to 1.
    pub progress: f32,
    pub color: BossBarColor,
    pub overlay: BossBarOverlay,
}

/// What a [`BossEvent`] does.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u8), visit)]
#[non_exhaustive]
pub enum BossAction {
    #[default]
    #[wire(tag = 0)]
    Add,
    #[wire(tag = 1)]
    PlayerAdded,
    #[wire(tag = 2)]
    Remove,
    #[wire(tag = 3)]
    PlayerRemoved,
    #[wire(tag = 4)]
    UpdatePercent,
    #[wire(tag = 5)]
    UpdateName,
    #[wire(tag = 6)]
    UpdateProperties,
    #[wire(tag = 7)]
    UpdateStyle,
    #[wire(tag = 8)]
    Query,
    #[wire(other)]
    Other(u8),
}

/// The colour of a boss bar.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u8), visit)]
#[non_exhaustive]
pub enum BossBarColor {
    #[default]
    #[wire(tag = 0)]
    Pink,
    #[wire(tag = 1)]
    Blue,
    #[wire(tag = 2)]
    Red,
    #[wire(tag = 3)]
    Green,
    #[wire(tag = 4)]
    Yellow,
    #[wire(tag = 5)]
    Purple,
    #[wire(tag = 6)]
    RebeccaPurple,
    #[wire(tag = 7)]
    White,
    #[wire(other)]
    Other(u8),
}

/// How a boss bar is divided.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u8), visit)]
#[non_exhaustive]
pub enum BossBarOverlay {
    #[default]
    #[wire(tag = 0)]
    Progress,
    #[wire(tag = 1)]
    Notched6,
    #[wire(tag = 2)]
    Notched10,
    #[wire(tag = 3)]
    Notched12,
    #[wire(tag = 4)]
    Notched20,
    #[wire(other)]
    Other(u8),
}

/// Hides parts of the HUD, or shows them again. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct SetHud {
    pub elements: Vec<HudElement>,
    pub visibility: HudVisibility,
}

/// A part of the HUD.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = varint), visit)]
#[non_exhaustive]
pub enum HudElement {
    #[default]
    #[wire(tag = 0)]
    PaperDoll,
    #[wire(tag = 1)]
    Armor,
    #[wire(tag = 2)]
    Tooltips,
    #[wire(tag = 3)]
    TouchControls,
    #[wire(tag = 4)]
    Crosshair,
    #[wire(tag = 5)]
    Hotbar,
    #[wire(tag = 6)]
    Health,
    #[wire(tag = 7)]
    ProgressBar,
    #[wire(tag = 8)]
    Hunger,
    #[wire(tag = 9)]
    AirBubbles,
    #[wire(tag = 10)]
    HorseHealth,
    #[wire(tag = 11)]
    StatusEffects,
    #[wire(tag = 12)]
    ItemText,
    #[wire(other)]
    Other(i32),
}

/// Whether parts of the HUD are hidden, or left to the player's settings.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = varint), visit)]
#[non_exhaustive]
pub enum HudVisibility {
    #[default]
    #[wire(tag = 0)]
    Hide,
    #[wire(tag = 1)]
    Reset,
    #[wire(other)]
    Other(i32),
}

/// Shows an item's name above the hotbar, as if it had been picked. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct GuiDataPickItem {
    pub name: Str,
    pub effects: Str,
    pub slot: i32,
}

/// Plays a status effect's icon across the screen, as a totem does. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct OnScreenTextureAnimation {
    pub effect_id: u32,
}

/// Adds, changes or removes the markers of the locator bar. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct LocatorBar {
    #[wire(range = ..=40_000)]
    pub waypoints: Vec<Waypoint>,
}

/// One marker of the locator bar. A field that is `None` stays as it was.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct Waypoint {
    #[wire(with = UuidHalves, visit(skip))]
    pub group: Uuid,
    pub update_flags: u32,
    #[wire(optional)]
    pub is_visible: Option<bool>,
    #[wire(optional)]
    pub position: Option<WorldPosition>,
    #[wire(optional)]
    pub texture_path: Option<Str>,
    #[wire(optional)]
    pub icon_size: Option<Vec2>,
    #[wire(optional)]
    pub color: Option<Color>,
    #[wire(optional)]
    pub client_position_authority: Option<bool>,
    #[wire(optional)]
    pub actor: Option<UniqueId>,
    pub action: WaypointAction,
}

/// A position in a given dimension.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct WorldPosition {
    pub position: Vec3,
    pub dimension: Dimension,
}

/// What happens to a [`Waypoint`].
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u8), visit)]
#[non_exhaustive]
pub enum WaypointAction {
    #[default]
    #[wire(tag = 0)]
    None,
    #[wire(tag = 1)]
    Add,
    #[wire(tag = 2)]
    Remove,
    #[wire(tag = 3)]
    Update,
    #[wire(other)]
    Other(u8),
}
