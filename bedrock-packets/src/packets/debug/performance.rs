//! How fast each side runs.

use wire_core::{Str, Wire};

use super::MemoryCategory;
use crate::Vec3;

/// How long the server's ticks take. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct ServerStats {
    pub server_time: f32,
    pub network_time: f32,
}

/// The client's frame times and memory, sent while the player has diagnostics on.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct ServerboundDiagnostics {
    pub avg_fps: f32,
    pub avg_server_sim_tick_time_ms: f32,
    pub avg_client_sim_tick_time_ms: f32,
    pub avg_begin_frame_time_ms: f32,
    pub avg_input_time_ms: f32,
    pub avg_render_time_ms: f32,
    pub avg_end_frame_time_ms: f32,
    pub avg_remainder_time_percent: f32,
    pub avg_unaccounted_time_percent: f32,
    #[wire(case(since = 2259, range = ..=111))]
    pub memory: Vec<MemoryUse>,
    pub actors: Vec<ActorTiming>,
    pub systems: Vec<SystemTiming>,
    #[wire(optional)]
    pub system_categories: Option<Vec<SystemCategory>>,
    #[wire(case(since = 2259, range = ..=33))]
    pub scopes: Vec<ScopeTiming>,
}

/// The memory that one part of the client holds.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct MemoryUse {
    pub category: MemoryCategory,
    pub bytes: u64,
}

/// The time spent on one actor.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct ActorTiming {
    pub display_name: Str,
    pub actor: Str,
    pub nanos: u64,
    pub percent_of_total: u8,
    #[wire(optional, since = 2193)]
    pub position: Option<Vec3>,
    #[wire(optional, since = 2193)]
    pub dimension: Option<Str>,
}

/// The time spent in one system of the engine.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct SystemTiming {
    pub display_name: Str,
    pub index: u64,
    pub nanos: u64,
    pub percent_of_total: u8,
}

/// The group that a system of the engine belongs to.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct SystemCategory {
    pub name: Str,
    pub system_index: u64,
}

/// The time spent in one scope of the profiler.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct ScopeTiming {
    pub label: Str,
    pub indentation: Str,
    pub high_nanos: u64,
    pub mid_nanos: u64,
    pub low_nanos: u64,
}
