//! Resource packs: offering them, downloading them and putting them in order.

#![allow(missing_docs, reason = "a field has a comment only where its name falls short")]

use uuid::Uuid;
use wire_core::{Blob, Str, Wire};

use crate::encoding::UuidHalves;
use crate::world::Experiments;

/// Lists the packs that the client should have. Sent by the server after the login.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(setters)]
#[non_exhaustive]
pub struct ResourcePacksInfo {
    /// Whether a player who declines the packs must leave.
    pub required: bool,
    pub has_addon_packs: bool,
    pub has_scripts: bool,
    pub force_disable_vibrant_visuals: bool,
    pub world_template: PackId,
    pub packs: Vec<PackInfo>,
}

/// One version of a pack.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(setters)]
#[non_exhaustive]
pub struct PackId {
    #[wire(with = UuidHalves)]
    pub uuid: Uuid,
    pub version: Str,
}

/// A pack on offer.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(setters)]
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

/// Says which packs apply, and in what order. Sent by the server once the client has them all.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(setters)]
#[non_exhaustive]
pub struct ResourcePackStack {
    pub required: bool,
    pub packs: Vec<StackEntry>,
    pub base_game_version: Str,
    pub experiments: Experiments,
    pub include_editor_packs: bool,
}

/// A pack in the stack.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(setters)]
#[non_exhaustive]
pub struct StackEntry {
    pub id: Str,
    pub version: Str,
    pub subpack_name: Str,
}

/// Answers [`ResourcePacksInfo`] and [`ResourcePackStack`]. Sent by the client.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(setters)]
#[non_exhaustive]
pub struct ResourcePackClientResponse {
    pub response: PackResponse,
}

/// How far the client is with the packs.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(oneof(tag = varuint), ignore_case)]
#[non_exhaustive]
pub enum PackResponse {
    /// The player declined them.
    #[default]
    #[wire(tag = 0, magic("cancel"))]
    Cancel,
    /// It asks for these packs, each as `uuid_version`.
    #[wire(tag = 1, magic("downloading"))]
    Downloading(Vec<Str>),
    /// It has them all, and waits for the stack.
    #[wire(tag = 2, magic("downloadingfinished"))]
    DownloadingFinished,
    /// It has applied the stack, and waits for `StartGame`.
    #[wire(tag = 3, magic("resourcepackstackfinished"))]
    StackFinished,
}

/// Announces the download of one pack. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(setters)]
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

/// What a downloaded pack holds.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(oneof(tag = u8))]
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
#[wire(setters)]
#[non_exhaustive]
pub struct ResourcePackChunkRequest {
    pub pack: Str,
    pub index: i32,
}

/// One part of a pack. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(setters)]
#[non_exhaustive]
pub struct ResourcePackChunkData {
    pub pack: Str,
    pub index: u32,
    pub offset: u64,
    pub data: Blob,
}

/// Says that the client's packs are ready to be validated.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ResourcePacksReadyForValidation {}

/// Reports that the player changed one of a pack's settings.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(setters)]
#[non_exhaustive]
pub struct ServerboundPackSettingChange {
    #[wire(with = UuidHalves)]
    pub pack: Uuid,
    pub name: Str,
    pub value: PackSetting,
}

/// The value of a pack's setting.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(oneof(tag = varuint))]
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
