//! The list of players.

use uuid::Uuid;
use wire_core::{Str, Wire};

use super::Skin;
use crate::encoding::UuidHalves;
use crate::types::named::validated;
use crate::{Color, UniqueId, Vec3};

/// Adds players to the pause screen's list, or removes them. Sent by the server; it also gives their skins.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct PlayerList {
    #[wire(range = ..=1000)]
    pub changes: Vec<ListChange>,
}

/// One change to the list of players.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(le, oneof(tag = varuint), visit)]
#[non_exhaustive]
pub enum ListChange {
    /// It names the player by the `uuid` of their entry. Their actor stays in the world until a `RemoveActor`.
    #[wire(tag = 0, magic(1u8))]
    Remove(#[wire(with = UuidHalves, visit(skip))] Uuid),
    #[wire(tag = 1, magic(0u8))]
    Add(ListEntry),
}

impl Default for ListChange {
    fn default() -> Self {
        Self::Remove(Uuid::default())
    }
}

/// A player in the list.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct ListEntry {
    /// `AddPlayer` and `PlayerSkin` refer to the entry by it. For a real player, give the one from their login.
    #[wire(with = UuidHalves, visit(skip))]
    pub uuid: Uuid,
    /// The id of the player's actor, as in the `abilities` of `AddPlayer`.
    pub unique_id: UniqueId,
    /// What the list shows. It needn't be the player's gamertag.
    pub name: Str,
    /// The player's Xbox user id, by which the client finds their profile picture. It is empty for an NPC, or a player
    /// who isn't signed in.
    pub xuid: Str,
    /// The player's id at PlayFab, the service behind the Marketplace. Before 2207, the skin has it.
    #[wire(since = 2207)]
    pub play_fab_id: Str,
    /// An id that only some consoles give their players, for chat. It is usually empty.
    pub platform_id: Str,
    /// What the player's login claimed. A server that doesn't want to tell sends `Unknown`.
    #[wire(rule = platform.is_named())]
    pub platform: Platform,
    pub skin: Box<Skin>,
    /// It is for Education Edition.
    pub is_teacher: bool,
    /// Whether the world runs in this player's own game.
    pub is_host: bool,
    /// Whether the player shares another's connection, on a split screen.
    pub is_sub_client: bool,
    /// The colour of the player's marker on the locator bar.
    pub color: Color,
}

/// What a client runs on.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = i32), visit)]
#[non_exhaustive]
pub enum Platform {
    #[default]
    #[wire(tag = -1)]
    Unknown,
    #[wire(tag = 1)]
    Android,
    #[wire(tag = 2)]
    Ios,
    #[wire(tag = 3)]
    MacOs,
    #[wire(tag = 4)]
    FireOs,
    #[wire(tag = 5)]
    GearVr,
    #[wire(tag = 7)]
    Uwp,
    #[wire(tag = 8)]
    Win32,
    #[wire(tag = 9)]
    Dedicated,
    #[wire(tag = 10)]
    TvOs,
    #[wire(tag = 11)]
    PlayStation,
    #[wire(tag = 12)]
    Switch,
    #[wire(tag = 13)]
    Xbox,
    #[wire(tag = 14)]
    WindowsPhone,
    #[wire(tag = 15)]
    Linux,
    #[wire(other)]
    Other(i32),
}

validated!(Platform);

/// Shows another player on the locator bar, or hides them. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct PlayerLocation {
    pub player: UniqueId,
    pub location: Location,
}

/// Where another player is.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(le, oneof(tag = varuint), visit)]
#[non_exhaustive]
pub enum Location {
    #[wire(tag = 0, magic(0i32, varint))]
    At(Vec3),
    #[wire(tag = 1, magic(1i32, varint))]
    Hidden,
}

impl Default for Location {
    fn default() -> Self {
        Self::At(Vec3::default())
    }
}
