//! Resource packs: offering them, downloading them and putting them in order.

#![allow(missing_docs, reason = "a field has a comment only where its name falls short")]

use bitflags::bitflags;
use uuid::Uuid;
use wire_core::{Blob, Str, Wire};

use crate::encoding::UuidHalves;
use crate::types::secret::debug_without_secrets;
use crate::world::Experiments;

/// Lists the packs that the client should have. Sent by the server after the login.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct ResourcePacksInfo {
    /// Whether a player who declines the packs must leave.
    pub required: bool,
    pub has_addon_packs: bool,
    pub has_scripts: bool,
    pub force_disable_vibrant_visuals: bool,
    pub world_template: PackId,
    #[wire(range = ..=65535)]
    pub packs: Vec<PackInfo>,
}

/// One version of a pack.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct PackId {
    #[wire(with = UuidHalves, visit(skip))]
    pub uuid: Uuid,
    pub version: Str,
}

/// The id that stands for no pack. An empty version is reported to end a join.
impl Default for PackId {
    fn default() -> Self {
        Self { uuid: Uuid::nil(), version: Str::from_static("0.0.0") }
    }
}

/// A pack on offer.
#[derive(Wire, Clone, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct PackInfo {
    pub id: PackId,
    /// In bytes, compressed.
    pub size: u64,
    /// The key of an encrypted pack.
    pub content_key: Str,
    pub subpack_name: Str,
    pub content_identity: Str,
    pub has_scripts: bool,
    pub is_addon: bool,
    pub is_ray_tracing_capable: bool,
    /// Where to download it from. If empty, it comes in [`ResourcePackChunkData`].
    pub cdn_url: Str,
}

debug_without_secrets!(PackInfo {
    id,
    size,
    content_key: hidden,
    subpack_name,
    content_identity,
    has_scripts,
    is_addon,
    is_ray_tracing_capable,
    cdn_url: query_hidden
});

/// Says which packs apply, and in what order. Sent by the server once the client has them all.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct ResourcePackStack {
    pub required: bool,
    #[wire(range = ..=65535)]
    pub packs: Vec<StackEntry>,
    pub base_game_version: Str,
    pub experiments: Experiments,
    #[wire(until = 2259, lossless)]
    pub include_editor_packs: bool,
    #[wire(rule = EditorPacks::all().contains(*editor_packs), since = 2259, lossless)]
    pub editor_packs: EditorPacks,
}

impl Default for ResourcePackStack {
    fn default() -> Self {
        Self {
            required: false,
            packs: Vec::new(),
            base_game_version: Str::from_static("*"),
            experiments: Experiments::default(),
            include_editor_packs: false,
            editor_packs: EditorPacks::default(),
        }
    }
}

bitflags! {
    /// Which of the editor's built-in packs the client loads.
    #[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    #[wire(le, flags(u8), visit)]
    pub struct EditorPacks: u8 {
        const CORE = 1;
        const ANNOTATION = 1 << 1;
    }
}

/// A pack in the stack.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct StackEntry {
    pub id: Str,
    pub version: Str,
    pub subpack_name: Str,
}

/// Answers [`ResourcePacksInfo`] and [`ResourcePackStack`]. Sent by the client.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct ResourcePackClientResponse {
    pub response: PackResponse,
}

/// How far the client is with the packs.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, oneof(tag = varuint), ignore_case, visit)]
#[non_exhaustive]
pub enum PackResponse {
    /// The player declined them.
    #[default]
    #[wire(tag = 0, magic("cancel"))]
    Cancel,
    /// It asks for these packs, each as `uuid_version`.
    #[wire(tag = 1, magic("downloading"))]
    Downloading(#[wire(range = ..=65535)] Vec<Str>),
    /// It has them all, and waits for the stack.
    #[wire(tag = 2, magic("downloadingfinished"))]
    DownloadingFinished,
    /// It has applied the stack, and waits for `StartGame`.
    #[wire(tag = 3, magic("resourcepackstackfinished"))]
    StackFinished,
}

/// Announces the download of one pack. Sent by the server.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct ResourcePackDataInfo {
    pub pack: Str,
    pub chunk_size: u32,
    pub chunk_count: u32,
    pub size: u64,
    pub sha256: Blob,
    pub is_premium: bool,
    pub kind: PackKind,
}

impl Default for ResourcePackDataInfo {
    fn default() -> Self {
        Self {
            pack: Str::new(),
            chunk_size: 0,
            chunk_count: 0,
            size: 0,
            sha256: Blob::new(),
            is_premium: false,
            kind: PackKind::Resources,
        }
    }
}

/// What a downloaded pack holds.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u8), visit)]
#[non_exhaustive]
pub enum PackKind {
    #[default]
    #[wire(tag = 0)]
    Invalid,
    #[wire(tag = 1)]
    Addon,
    #[wire(tag = 2)]
    Cached,
    #[wire(tag = 3)]
    CopyProtected,
    #[wire(tag = 4)]
    Behavior,
    #[wire(tag = 5)]
    PersonaPiece,
    #[wire(tag = 6)]
    Resources,
    #[wire(tag = 7)]
    Skins,
    #[wire(tag = 8)]
    WorldTemplate,
    #[wire(other)]
    Other(u8),
}

/// Asks for one part of a pack. Sent by the client.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct ResourcePackChunkRequest {
    pub pack: Str,
    #[wire(range = 0..)]
    pub index: i32,
}

/// One part of a pack. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct ResourcePackChunkData {
    pub pack: Str,
    pub index: u32,
    pub offset: u64,
    pub data: Blob,
}

/// Says that the client's packs are ready to be validated.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, visit)]
#[non_exhaustive]
pub struct ResourcePacksReadyForValidation {}

/// Reports that the player changed one of a pack's settings.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct ServerboundPackSettingChange {
    #[wire(with = UuidHalves, visit(skip))]
    pub pack: Uuid,
    #[wire(range = ..=128)]
    pub name: Str,
    pub value: PackSetting,
}

/// The value of a pack's setting.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(le, oneof(tag = varuint), visit)]
#[non_exhaustive]
pub enum PackSetting {
    #[wire(tag = 0)]
    Float(f32),
    #[wire(tag = 1)]
    Bool(bool),
    #[wire(tag = 2)]
    String(Str),
    #[wire(tag = 3, since = 2193)]
    Strings(Vec<Str>),
}

impl Default for PackSetting {
    fn default() -> Self {
        Self::Float(0.0)
    }
}
