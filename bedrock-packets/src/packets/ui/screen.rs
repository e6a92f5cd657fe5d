//! The game's own screens.

use wire_core::encoding::Le;
use wire_core::{Str, Wire};

use crate::encoding::Unsigned;
use crate::{RuntimeId, UniqueId};

/// Starts the end credits. The client sends it back when they are over.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct ShowCredits {
    pub player: RuntimeId,
    pub state: CreditsState,
}

/// Whether the credits begin or end.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = varint), visit)]
#[non_exhaustive]
pub enum CreditsState {
    #[default]
    #[wire(tag = 0)]
    Start,
    #[wire(tag = 1)]
    End,
    #[wire(other)]
    Other(i32),
}

/// Opens a player's Xbox profile. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct ShowProfile {
    pub xuid: Str,
}

/// Reports that a loading screen opened or closed.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct ServerboundLoadingScreen {
    pub event: LoadingScreenEvent,
    /// That of the `ChangeDimension` that caused it.
    #[wire(optional)]
    pub id: Option<u32>,
}

/// Whether a loading screen opened or closed.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = varint), visit)]
#[non_exhaustive]
pub enum LoadingScreenEvent {
    #[default]
    #[wire(tag = 1)]
    Start,
    #[wire(tag = 2)]
    End,
    #[wire(other)]
    Other(i32),
}

/// Opens or closes the dialogue of an NPC. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct NpcDialogue {
    #[wire(with = Unsigned<Le>)]
    pub npc: UniqueId,
    pub action: NpcDialogueAction,
    pub dialogue: Str,
    pub scene: Str,
    pub npc_name: Str,
    pub buttons_json: Str,
}

/// Whether an NPC's dialogue opens or closes.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = varint), visit)]
#[non_exhaustive]
pub enum NpcDialogueAction {
    #[default]
    #[wire(tag = 0)]
    Open,
    #[wire(tag = 1)]
    Close,
    #[wire(other)]
    Other(i32),
}

/// Presses a button of an NPC's dialogue, or edits the NPC. Sent by the client.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct NpcRequest {
    pub npc: RuntimeId,
    pub kind: NpcRequestKind,
    pub actions: Str,
    pub action_index: u8,
    pub scene: Str,
}

/// What an [`NpcRequest`] asks for.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u8), visit)]
#[non_exhaustive]
pub enum NpcRequestKind {
    #[default]
    #[wire(tag = 0)]
    SetActions,
    #[wire(tag = 1)]
    ExecuteAction,
    #[wire(tag = 2)]
    ExecuteClosingCommands,
    #[wire(tag = 3)]
    SetName,
    #[wire(tag = 4)]
    SetSkin,
    #[wire(tag = 5)]
    SetInteractText,
    #[wire(tag = 6)]
    ExecuteOpeningCommands,
    #[wire(other)]
    Other(u8),
}
