//! Packets of Education Edition.

#![allow(missing_docs, reason = "a field has a comment only where its name falls short")]

use uuid::Uuid;
use wire_core::encoding::Le;
use wire_core::{Blob, Str, Wire};

use crate::encoding::Unsigned;
use crate::types::quote::Quoted;
use crate::{BlockPos, RuntimeId, UniqueId};

/// The settings of an Education Edition world. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct EducationSettings {
    pub code_builder_default_uri: Str,
    pub code_builder_title: Str,
    pub can_resize_code_builder: bool,
    pub disable_legacy_title_bar: bool,
    pub post_process_filter: Str,
    pub screenshot_border_resource_path: Str,
    #[wire(optional)]
    pub agent: Option<AgentCapabilities>,
    #[wire(optional)]
    pub code_builder_override_uri: Option<Str>,
    /// Always false.
    pub unused: bool,
    #[wire(optional)]
    pub external_link: Option<ExternalLink>,
}

/// What the agent may do.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct AgentCapabilities {
    #[wire(optional)]
    pub can_modify_blocks: Option<bool>,
}

/// A link that the world offers.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct ExternalLink {
    pub url: Str,
    pub display_name: Str,
}

/// Sets the link behind the pause screen's resource button. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct EduUriResource {
    pub resource: SharedResource,
}

/// A button, and the link that it opens.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct SharedResource {
    pub button_name: Str,
    pub uri: Str,
}

/// Gives the address of the code builder. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct CodeBuilder {
    pub url: Str,
    pub open: bool,
}

/// Reads or writes what the code builder has stored. Sent by the client.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct CodeBuilderSource {
    pub operation: CodeOperation,
    pub category: CodeCategory,
    pub status: CodeStatus,
}

/// What is done with the code builder's storage.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u8), visit)]
#[non_exhaustive]
pub enum CodeOperation {
    #[default]
    #[wire(tag = 0)]
    None,
    #[wire(tag = 1)]
    Get,
    #[wire(tag = 2)]
    Set,
    #[wire(tag = 3)]
    Reset,
    #[wire(other)]
    Other(u8),
}

/// Which part of the code builder's storage is meant.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u8), visit)]
#[non_exhaustive]
pub enum CodeCategory {
    #[default]
    #[wire(tag = 0)]
    None,
    #[wire(tag = 1)]
    CodeStatus,
    #[wire(tag = 2)]
    Instantiation,
    #[wire(other)]
    Other(u8),
}

/// How far a program has run.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u8), visit)]
#[non_exhaustive]
pub enum CodeStatus {
    #[default]
    #[wire(tag = 0)]
    None,
    #[wire(tag = 1)]
    NotStarted,
    #[wire(tag = 2)]
    InProgress,
    #[wire(tag = 3)]
    Paused,
    #[wire(tag = 4)]
    Error,
    #[wire(tag = 5)]
    Succeeded,
    #[wire(other)]
    Other(u8),
}

/// The result of an order to the agent. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct AgentActionEvent {
    pub request_id: Str,
    pub action: AgentAction,
    /// JSON.
    pub response: Str,
}

/// An order to the agent.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = i32), visit)]
#[non_exhaustive]
pub enum AgentAction {
    #[default]
    #[wire(tag = 1)]
    Attack,
    #[wire(tag = 2)]
    Collect,
    #[wire(tag = 3)]
    Destroy,
    #[wire(tag = 4)]
    DetectRedstone,
    #[wire(tag = 5)]
    DetectObstacle,
    #[wire(tag = 6)]
    Drop,
    #[wire(tag = 7)]
    DropAll,
    #[wire(tag = 8)]
    Inspect,
    #[wire(tag = 9)]
    InspectData,
    #[wire(tag = 10)]
    InspectItemCount,
    #[wire(tag = 11)]
    InspectItemDetail,
    #[wire(tag = 12)]
    InspectItemSpace,
    #[wire(tag = 13)]
    Interact,
    #[wire(tag = 14)]
    Move,
    #[wire(tag = 15)]
    PlaceBlock,
    #[wire(tag = 16)]
    Till,
    #[wire(tag = 17)]
    TransferItemTo,
    #[wire(tag = 18)]
    Turn,
    #[wire(other)]
    Other(i32),
}

/// Animates an agent. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct AgentAnimation {
    pub gesture: AgentGesture,
    pub agent: RuntimeId,
}

/// An animation of the agent.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u8), visit)]
#[non_exhaustive]
pub enum AgentGesture {
    #[default]
    #[wire(tag = 0)]
    ArmSwing,
    #[wire(tag = 1)]
    Shrug,
    #[wire(other)]
    Other(u8),
}

/// Reports progress in a lesson. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct LessonProgress {
    pub action: LessonAction,
    #[wire(varint)]
    pub score: i32,
    pub activity_id: Str,
}

/// What happened in a lesson.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = varint), visit)]
#[non_exhaustive]
pub enum LessonAction {
    #[default]
    #[wire(tag = 0)]
    Start,
    #[wire(tag = 1)]
    Complete,
    #[wire(tag = 2)]
    Restart,
    #[wire(other)]
    Other(i32),
}

/// Starts, shows or resets a reaction on a lab table. Either side sends it.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct LabTable {
    pub action: LabTableAction,
    pub position: BlockPos,
    pub reaction: Reaction,
}

/// What a [`LabTable`] does.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u8), visit)]
#[non_exhaustive]
pub enum LabTableAction {
    #[default]
    #[wire(tag = 0)]
    StartCombine,
    #[wire(tag = 1)]
    StartReaction,
    #[wire(tag = 2)]
    Reset,
    #[wire(other)]
    Other(u8),
}

/// What a lab table's reaction makes.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u8), visit)]
#[non_exhaustive]
pub enum Reaction {
    #[default]
    #[wire(tag = 0)]
    None,
    #[wire(tag = 1)]
    IceBomb,
    #[wire(tag = 2)]
    Bleach,
    #[wire(tag = 3)]
    ElephantToothpaste,
    #[wire(tag = 4)]
    Fertilizer,
    #[wire(tag = 5)]
    HeatBlock,
    #[wire(tag = 6)]
    MagnesiumSalts,
    #[wire(tag = 7)]
    MiscFire,
    #[wire(tag = 8)]
    MiscExplosion,
    #[wire(tag = 9)]
    MiscLava,
    #[wire(tag = 10)]
    MiscMystical,
    #[wire(tag = 11)]
    MiscSmoke,
    #[wire(tag = 12)]
    MiscLargeSmoke,
    #[wire(other)]
    Other(u8),
}

/// Takes a picture with a camera actor. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct Camera {
    pub camera: UniqueId,
    pub player: UniqueId,
}

/// Turns a photo into an item. Sent by the client.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct CreatePhoto {
    #[wire(with = Unsigned<Le>)]
    pub player: UniqueId,
    pub name: Str,
    pub item_name: Str,
}

/// Carries a photo for a portfolio or a book.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct PhotoTransfer {
    /// A UUID in lower case, and then `.jpeg`.
    #[wire(rule = is_photo_name(name))]
    pub name: Str,
    #[wire(range = ..=20_971_520)]
    pub data: Blob,
    pub book_id: Str,
    pub kind: PhotoKind,
    pub source_kind: PhotoKind,
    #[wire(as = i64)]
    pub owner: UniqueId,
    pub new_name: Str,
}

fn is_photo_name(name: &str) -> Result<(), String> {
    let is_uuid = |stem| Uuid::try_parse(stem).is_ok_and(|uuid| uuid.to_string() == stem);
    if name.strip_suffix(".jpeg").is_some_and(is_uuid) {
        return Ok(());
    }
    Err(format!("{} isn't a UUID in lower case and then `.jpeg`", Quoted::short(name)))
}

/// Where a photo is kept.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u8), visit)]
#[non_exhaustive]
pub enum PhotoKind {
    #[default]
    #[wire(tag = 0)]
    Portfolio,
    #[wire(tag = 1)]
    PhotoItem,
    #[wire(tag = 2)]
    Book,
    #[wire(other)]
    Other(u8),
}

/// Opens or closes the world to others, or renews its join code. Either side sends it.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct MultiplayerSettings {
    pub action: MultiplayerAction,
}

/// What a [`MultiplayerSettings`] does.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = varint), visit)]
#[non_exhaustive]
pub enum MultiplayerAction {
    #[default]
    #[wire(tag = 0)]
    Enable,
    #[wire(tag = 1)]
    Disable,
    #[wire(tag = 2)]
    RefreshJoinCode,
    #[wire(other)]
    Other(i32),
}
