//! The time of day, and other clocks.

use wire_core::{Str, Wire};

/// Sets the time of day. Sent by the server; the client advances it in between.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct SetTime {
    /// In ticks. A day has 24,000.
    #[wire(varint)]
    pub time: i32,
}

/// Defines the world's clocks, or keeps them in step. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct SyncWorldClocks {
    pub update: ClockUpdate,
}

/// What a [`SyncWorldClocks`] does.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(le, advisory, oneof(tag = varuint), visit)]
#[non_exhaustive]
pub enum ClockUpdate {
    #[wire(tag = 0)]
    Sync(#[wire(range = ..=256)] Vec<ClockState>),
    #[wire(tag = 1)]
    Initialize(#[wire(range = ..=256)] Vec<Clock>),
    #[wire(tag = 2)]
    AddMarkers(AddTimeMarkers),
    #[wire(tag = 3)]
    RemoveMarkers(RemoveTimeMarkers),
}

impl Default for ClockUpdate {
    fn default() -> Self {
        Self::Sync(Vec::default())
    }
}

/// Markers to add to a clock.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct AddTimeMarkers {
    #[wire(varuint)]
    pub clock: u64,
    #[wire(range = ..=256)]
    pub markers: Vec<TimeMarker>,
}

/// The ids of markers to take from a clock.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct RemoveTimeMarkers {
    #[wire(varuint)]
    pub clock: u64,
    #[wire(each(varuint), range = ..=256)]
    pub markers: Vec<u64>,
}

/// Where a clock stands.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct ClockState {
    #[wire(varuint)]
    pub clock: u64,
    #[wire(varint)]
    pub time: i32,
    pub is_paused: bool,
}

/// A clock of the world.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct Clock {
    #[wire(varuint)]
    pub id: u64,
    #[wire(range = ..=128)]
    pub name: Str,
    #[wire(varint)]
    pub time: i32,
    pub is_paused: bool,
    #[wire(range = ..=256)]
    pub markers: Vec<TimeMarker>,
}

/// A named moment on a clock, such as noon.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct TimeMarker {
    #[wire(varuint)]
    pub id: u64,
    #[wire(range = ..=128)]
    pub name: Str,
    #[wire(varint)]
    pub time: i32,
    /// After how many ticks it recurs.
    #[wire(optional)]
    pub period: Option<i32>,
}
