//! Structures: structure blocks, templates, and those that world generation places.

#![allow(missing_docs, reason = "a field has a comment only where its name falls short")]

use wire_core::{Str, Wire};

use crate::nbt::RawNbt;
use crate::text::RedactableText;
use crate::{BlockPos, UniqueId, Vec3};

/// Saves the settings of a structure block. Sent by the client.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct StructureBlockUpdate {
    pub position: BlockPos,
    pub name: RedactableText,
    pub data_field: Str,
    pub include_players: bool,
    pub show_bounding_box: bool,
    pub mode: StructureMode,
    pub settings: StructureSettings,
    pub save_mode: SaveMode,
    /// Whether to save or load the structure now.
    pub trigger: bool,
    pub is_waterlogged: bool,
    #[wire(since = 2259, lossless)]
    pub keep_structure_voids: bool,
}

/// What a structure block does.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = varint), visit)]
#[non_exhaustive]
pub enum StructureMode {
    #[default]
    #[wire(tag = 0)]
    Data,
    #[wire(tag = 1)]
    Save,
    #[wire(tag = 2)]
    Load,
    #[wire(tag = 3)]
    Corner,
    #[wire(tag = 4)]
    Invalid,
    #[wire(tag = 5)]
    Export,
    #[wire(other)]
    Other(i32),
}

/// Where a structure block saves when it is powered.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u8), visit)]
#[non_exhaustive]
pub enum SaveMode {
    #[default]
    #[wire(tag = 0)]
    Memory,
    #[wire(tag = 1)]
    Disk,
    #[wire(other)]
    Other(u8),
}

/// How a structure is saved and placed.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct StructureSettings {
    #[wire(range = ..=256)]
    pub palette: Str,
    pub ignore_actors: bool,
    pub ignore_blocks: bool,
    pub allow_non_ticking_chunks: bool,
    pub size: BlockPos,
    pub offset: BlockPos,
    pub last_editor: UniqueId,
    pub rotation: QuarterTurn,
    pub mirror: Mirror,
    pub animation_mode: AnimationMode,
    pub animation_seconds: f32,
    /// The share of its blocks that are placed.
    pub integrity: f32,
    pub integrity_seed: u32,
    pub pivot: Vec3,
}

impl Default for StructureSettings {
    fn default() -> Self {
        Self {
            palette: Str::from_static("default"),
            ignore_actors: false,
            ignore_blocks: false,
            allow_non_ticking_chunks: false,
            size: BlockPos::default(),
            offset: BlockPos::default(),
            last_editor: UniqueId::default(),
            rotation: QuarterTurn::default(),
            mirror: Mirror::default(),
            animation_mode: AnimationMode::default(),
            animation_seconds: 0.0,
            integrity: 1.0,
            integrity_seed: 0,
            pivot: Vec3::default(),
        }
    }
}

/// A turn around the vertical axis.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u8), visit)]
#[non_exhaustive]
pub enum QuarterTurn {
    #[default]
    #[wire(tag = 0)]
    None,
    #[wire(tag = 1)]
    Rotate90,
    #[wire(tag = 2)]
    Rotate180,
    #[wire(tag = 3)]
    Rotate270,
    #[wire(other)]
    Other(u8),
}

/// The axes along which a structure is mirrored.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u8), visit)]
#[non_exhaustive]
pub enum Mirror {
    #[default]
    #[wire(tag = 0)]
    None,
    #[wire(tag = 1)]
    X,
    #[wire(tag = 2)]
    Z,
    #[wire(tag = 3)]
    Xz,
    #[wire(other)]
    Other(u8),
}

/// Whether a structure appears at once, by layers or by blocks.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u8), visit)]
#[non_exhaustive]
pub enum AnimationMode {
    #[default]
    #[wire(tag = 0)]
    None,
    #[wire(tag = 1)]
    Layers,
    #[wire(tag = 2)]
    Blocks,
    #[wire(other)]
    Other(u8),
}

/// Asks for a structure, to preview or export it. Sent by the client.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct StructureTemplateDataRequest {
    #[wire(range = ..=256)]
    pub name: Str,
    pub position: BlockPos,
    pub settings: StructureSettings,
    pub operation: TemplateOperation,
}

/// Why a client asks for a structure.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u8), visit)]
#[non_exhaustive]
pub enum TemplateOperation {
    #[default]
    #[wire(tag = 0)]
    None,
    #[wire(tag = 1)]
    ExportFromSaveMode,
    #[wire(tag = 2)]
    ExportFromLoadMode,
    #[wire(tag = 3)]
    QuerySavedStructure,
    #[wire(other)]
    Other(u8),
}

/// Answers a [`StructureTemplateDataRequest`]. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct StructureTemplateDataResponse {
    pub name: Str,
    #[wire(optional)]
    pub template: Option<RawNbt>,
    pub kind: TemplateResponseKind,
}

/// Which kind of request is answered.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u8), visit)]
#[non_exhaustive]
pub enum TemplateResponseKind {
    #[default]
    #[wire(tag = 0)]
    None,
    #[wire(tag = 1)]
    Export,
    #[wire(tag = 2)]
    Query,
    #[wire(other)]
    Other(u8),
}

/// The rules for assembling jigsaw structures. Sent by the server before `StartGame`.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct JigsawStructureData {
    pub data: RawNbt,
}

/// No structures, in the four lists that a client looks for.
impl Default for JigsawStructureData {
    fn default() -> Self {
        Self {
            data: RawNbt::with_empty_lists(&["processors", "template_pools", "jigsaws", "structure_sets"]),
        }
    }
}

/// Names the structure that the player is in, or none with an empty name. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct CurrentStructureFeature {
    pub name: Str,
}
