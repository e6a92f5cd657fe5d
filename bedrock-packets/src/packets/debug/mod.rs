//! Diagnostics, telemetry, scripts and tests.

#![allow(missing_docs, reason = "a field has a comment only where its name falls short")]

mod achievement;
mod memory;
mod performance;
mod telemetry;
mod tools;

pub use achievement::Achievement;
pub use memory::MemoryCategory;
pub use performance::{
    ActorTiming, MemoryUse, ScopeTiming, ServerStats, ServerboundDiagnostics, SystemCategory, SystemTiming,
};
pub use telemetry::{
    BlockInteraction, BlockUsed, BossKilled, CauldronUsed, CodeBuilderScore, CommandRun, ItemUsed,
    LegacyTelemetryEvent, MobBorn, MobInteraction, MobInteractionKind, MobKilled, PiglinBarter, PlayerDied,
    PortalUsed, RaidUpdate, TelemetryDetails, TelemetryKind,
};
pub use tools::{
    AddBehaviorTree, ClientboundDebugRenderer, DebugInfo, EditorNetwork, GameTestRequest, GameTestResults,
    Marker, MarkerAction, ScriptMessage,
};
