//! Scripts, the editor, game tests and debug drawing.

use wire_core::{Blob, Str, Wire};

use crate::structure::QuarterTurn;
use crate::{BlockPos, Color, UniqueId, Vec3};

/// A message between scripts, as from `/scriptevent`. Either side sends it.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct ScriptMessage {
    pub id: Str,
    pub data: Blob,
}

/// A message of the editor. Either side sends it.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct EditorNetwork {
    pub route_to_manager: bool,
    pub name: Str,
    pub data: Blob,
}

/// Defines a behaviour tree. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct AddBehaviorTree {
    pub json: Str,
}

/// Starts game tests.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct GameTestRequest {
    #[wire(varint)]
    pub max_per_batch: i32,
    #[wire(varint)]
    pub repeat_count: i32,
    pub rotation: QuarterTurn,
    pub stop_on_failure: bool,
    pub position: BlockPos,
    #[wire(varint)]
    pub per_row: i32,
    pub name: Str,
}

/// The outcome of one game test.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct GameTestResults {
    pub succeeded: bool,
    pub error: Str,
    pub name: Str,
}

/// Debug data about an actor. Either side sends it.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct DebugInfo {
    pub actor: UniqueId,
    pub data: Blob,
}

/// Draws a labelled cube, or clears those drawn.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct ClientboundDebugRenderer {
    pub action: MarkerAction,
    #[wire(optional)]
    pub marker: Option<Marker>,
}

/// What a [`ClientboundDebugRenderer`] does.
#[derive(Wire, Clone, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = string), ignore_case, visit)]
#[non_exhaustive]
pub enum MarkerAction {
    #[default]
    #[wire(tag = "invalid")]
    Invalid,
    #[wire(tag = "cleardebugmarkers")]
    Clear,
    #[wire(tag = "adddebugmarkercube")]
    AddCube,
    #[wire(other)]
    Other(Str),
}

/// A labelled cube.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct Marker {
    #[wire(range = ..=4096)]
    pub text: Str,
    pub position: Vec3,
    pub color: Color,
    /// In milliseconds.
    pub duration: u64,
}
