//! Making actors appear and disappear.

use uuid::Uuid;
use wire_core::{Str, Wire};

use super::ids::FallingBlockData;
use super::{ActorData, BlockSeat, Link, Properties};
use crate::encoding::UuidHalves;
use crate::item::ItemStack;
use crate::nbt::RawNbt;
use crate::player::{ListEntry, Platform, PlayerAbilities};
use crate::world::GameMode;
use crate::{Rotation, RuntimeId, UniqueId, Vec3};

/// Shows an actor that isn't a player, an item or a painting. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct AddActor {
    pub unique_id: UniqueId,
    pub runtime_id: RuntimeId,
    /// Such as `minecraft:zombie`.
    pub identifier: Str,
    pub position: Vec3,
    pub velocity: Vec3,
    pub rotation: Rotation,
    pub head_yaw: f32,
    pub body_yaw: f32,
    pub attributes: Vec<InitialAttribute>,
    #[wire(visit(via = FallingBlockData, when = &**identifier == "minecraft:falling_block"))]
    pub data: ActorData,
    pub properties: Properties,
    pub links: Vec<Link>,
    #[wire(optional, since = 2225, lossless)]
    pub seat: Option<Box<BlockSeat>>,
}

/// An attribute of an actor that is being added.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct InitialAttribute {
    pub name: Str,
    pub min: f32,
    pub value: f32,
    pub max: f32,
}

impl Default for InitialAttribute {
    fn default() -> Self {
        Self { name: Str::new(), min: 0.0, value: 0.0, max: f32::MAX }
    }
}

/// Shows another player, whose skin a `PlayerList` gave before. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct AddPlayer {
    #[wire(with = UuidHalves, visit(skip))]
    pub uuid: Uuid,
    pub name: Str,
    pub runtime_id: RuntimeId,
    pub platform_chat_id: Str,
    pub position: Vec3,
    pub velocity: Vec3,
    pub rotation: Rotation,
    pub head_yaw: f32,
    pub held_item: ItemStack,
    pub game_mode: GameMode,
    pub data: ActorData,
    pub properties: Properties,
    /// It also holds the player's unique id.
    pub abilities: PlayerAbilities,
    pub links: Vec<Link>,
    #[wire(optional, since = 2225, lossless)]
    pub seat: Option<Box<BlockSeat>>,
    pub device_id: Str,
    #[wire(rule = platform.is_named())]
    pub platform: Platform,
}

impl AddPlayer {
    /// Shows the player of an entry in the `PlayerList`, which must be sent first. Its position is yet to be set.
    #[must_use]
    pub fn of(entry: &ListEntry, runtime_id: impl Into<RuntimeId>) -> Self {
        Self {
            uuid: entry.uuid,
            name: entry.name.clone(),
            runtime_id: runtime_id.into(),
            platform_chat_id: entry.platform_id.clone(),
            abilities: PlayerAbilities::default().with_player(entry.unique_id),
            platform: entry.platform,
            ..Self::default()
        }
    }
}

/// Shows a dropped item. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct AddItemActor {
    pub unique_id: UniqueId,
    pub runtime_id: RuntimeId,
    pub item: ItemStack,
    pub position: Vec3,
    pub velocity: Vec3,
    pub data: ActorData,
    pub is_from_fishing: bool,
}

/// Shows a painting. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct AddPainting {
    pub unique_id: UniqueId,
    pub runtime_id: RuntimeId,
    pub position: Vec3,
    #[wire(varint)]
    pub direction: i32,
    /// The name of the picture.
    pub motif: Str,
}

/// Drops experience.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct SpawnExperienceOrb {
    pub position: Vec3,
    #[wire(varint)]
    pub amount: i32,
}

/// Makes an actor disappear. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct RemoveActor {
    pub actor: UniqueId,
}

/// Shows a dropped item flying to whoever picks it up. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct TakeItemActor {
    pub item: RuntimeId,
    pub taker: RuntimeId,
}

/// Lists every type of actor, those of packs too. Sent by the server after `StartGame`.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct AvailableActorIdentifiers {
    pub identifiers: RawNbt,
}

impl Default for AvailableActorIdentifiers {
    fn default() -> Self {
        Self { identifiers: RawNbt::with_empty_lists(&["idlist"]) }
    }
}
