//! The world as a whole: its settings, time, rules and dimensions.

#![allow(missing_docs, reason = "a field has a comment only where its name falls short")]

mod dimension;
mod rules;
mod settings;
mod start;
mod time;

pub use dimension::{
    AddVolumeEntity, ChangeDimension, DimensionData, DimensionDefinition, Heights,
    PositionTrackingDBClientRequest, PositionTrackingDBServerBroadcast, RemoveVolumeEntity, TrackingRequest,
    TrackingUpdate,
};
pub use rules::{
    GameRule, GameRuleValue, GameRulesChanged, SetDefaultGameType, SetDifficulty, SetSpawnPosition,
    SimpleEvent, SimpleEventKind, SimulationKind, SimulationType, SpawnKind, TickingAreasLoadStatus,
};
pub use settings::{
    Audience, ChatRestriction, Difficulty, EditorConnectionPolicy, EditorMigrationVersion, EditorWorldType,
    EducationOffer, Experiment, Experiments, GameMode, Generator, LevelSettings, SpawnBiomeKind,
    SpawnSettings,
};
pub use start::{CustomBlock, MovementSettings, StartGame, TelemetryIds};
pub use time::{
    AddTimeMarkers, Clock, ClockState, ClockUpdate, RemoveTimeMarkers, SetTime, SyncWorldClocks, TimeMarker,
};
