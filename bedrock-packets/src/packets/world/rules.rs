//! Changes to a world's settings.

use wire_core::{Str, Wire};

use super::{Difficulty, GameMode};
use crate::{BlockPos, Dimension};

/// Sets game rules. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct GameRulesChanged {
    pub rules: Vec<GameRule>,
}

/// A game rule, such as `showcoordinates`.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct GameRule {
    pub name: Str,
    /// Whether the settings screen lets the player change it.
    pub is_editable: bool,
    pub value: GameRuleValue,
}

/// The value of a [`GameRule`].
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, oneof(tag = varuint), visit)]
#[non_exhaustive]
pub enum GameRuleValue {
    #[default]
    #[wire(tag = 0)]
    Empty,
    #[wire(tag = 1)]
    Bool(bool),
    #[wire(tag = 2)]
    Int(i32),
    #[wire(tag = 3)]
    Float(f32),
}

/// Sets the world's difficulty. An operator's client sends it too.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct SetDifficulty {
    #[wire(oneof(tag = varuint))]
    pub difficulty: Difficulty,
}

/// Sets the world's game mode. An operator's client sends it too.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct SetDefaultGameType {
    pub game_mode: GameMode,
}

/// Sets the world's spawn point, where compasses point, or the player's own. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct SetSpawnPosition {
    pub kind: SpawnKind,
    pub position: BlockPos,
    pub dimension: Dimension,
    /// Of the bed or the respawn anchor.
    pub cause_position: BlockPos,
}

/// Whose spawn point is set.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = varint), visit)]
#[non_exhaustive]
pub enum SpawnKind {
    #[default]
    #[wire(tag = 0)]
    Player,
    #[wire(tag = 1)]
    World,
    #[wire(other)]
    Other(i32),
}

/// Turns commands on or off, or unlocks a template's settings. Either side sends it.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct SimpleEvent {
    pub kind: SimpleEventKind,
}

/// What a [`SimpleEvent`] does.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u16), visit)]
#[non_exhaustive]
pub enum SimpleEventKind {
    #[default]
    #[wire(tag = 0)]
    Uninitialized,
    #[wire(tag = 1)]
    EnableCommands,
    #[wire(tag = 2)]
    DisableCommands,
    #[wire(tag = 3)]
    UnlockWorldTemplateSettings,
    #[wire(other)]
    Other(u16),
}

/// Says whether the server runs the game, the editor or tests.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct SimulationType {
    pub kind: SimulationKind,
}

/// What a server is running.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u8), visit)]
#[non_exhaustive]
pub enum SimulationKind {
    #[default]
    #[wire(tag = 0)]
    Game,
    #[wire(tag = 1)]
    Editor,
    #[wire(tag = 2)]
    Test,
    #[wire(tag = 3)]
    Invalid,
    #[wire(other)]
    Other(u8),
}

/// Says whether the server is still loading its ticking areas.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct TickingAreasLoadStatus {
    pub waiting_for_preload: bool,
}
