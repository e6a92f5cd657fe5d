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
    /// `RemoveActor` and links name the actor by this id. A server may use the same number as for `runtime_id`.
    pub unique_id: UniqueId,
    /// Moves, events and changes of data name the actor by this id.
    pub runtime_id: RuntimeId,
    /// The type of actor, such as `minecraft:zombie`.
    pub identifier: Str,
    /// Where the actor's feet are.
    pub position: Vec3,
    /// In blocks a tick.
    pub velocity: Vec3,
    pub rotation: Rotation,
    /// In degrees, as is `body_yaw`. A server that doesn't track them can give both the yaw of `rotation`.
    pub head_yaw: f32,
    pub body_yaw: f32,
    /// Its health, speed and the like. The list may be empty.
    pub attributes: Vec<InitialAttribute>,
    /// Its flags, name tag, size and the like. For a falling block, the key `Variant` has the block's id.
    #[wire(visit(via = FallingBlockData, when = &**identifier == "minecraft:falling_block"))]
    pub data: ActorData,
    pub properties: Properties,
    /// What it rides and what rides it, so that a player who arrives later sees the riders seated.
    pub links: Vec<Link>,
    /// Set it if the actor is sitting on a block.
    #[wire(optional, since = 2225, lossless)]
    pub seat: Option<Box<BlockSeat>>,
}

/// An attribute of an actor that is being added.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct InitialAttribute {
    /// One of the names that an [`Attribute`](super::Attribute) has.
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
    /// The client finds the skin by it in the player list, and shows no player who isn't there. For an NPC, remove the
    /// entry again right after this packet.
    #[wire(with = UuidHalves, visit(skip))]
    pub uuid: Uuid,
    /// What the name tag says at first.
    pub name: Str,
    /// Moves, events and changes of data name the player by this id.
    pub runtime_id: RuntimeId,
    /// The `platform_id` of the player's [`ListEntry`], which is usually empty.
    pub platform_chat_id: Str,
    /// Where the player's feet are. The packets that move a player give the eyes, 1.62 higher.
    pub position: Vec3,
    /// In blocks a tick.
    pub velocity: Vec3,
    pub rotation: Rotation,
    /// In degrees, and usually the same as the yaw of `rotation`.
    pub head_yaw: f32,
    /// The item in the main hand. The off hand needs a `MobEquipment`, and armour a `MobArmorEquipment`.
    pub held_item: ItemStack,
    /// The client doesn't draw a player who is a `Spectator`.
    pub game_mode: GameMode,
    pub data: ActorData,
    pub properties: Properties,
    /// They also hold the player's unique id, which a `RemoveActor` will need.
    pub abilities: PlayerAbilities,
    /// What the player rides, so that a player who arrives later sees them seated.
    pub links: Vec<Link>,
    /// Set it if the player is sitting on a block.
    #[wire(optional, since = 2225, lossless)]
    pub seat: Option<Box<BlockSeat>>,
    /// What the player's client claimed in its login. It may be empty.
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
    /// `RemoveActor` names the item by this id. A server may use the same number as for `runtime_id`.
    pub unique_id: UniqueId,
    /// Moves and `TakeItemActor` name the item by this id.
    pub runtime_id: RuntimeId,
    /// An id that the client doesn't know can crash it. To change the count later, send an `ActorEvent` of the kind
    /// `UpdateStackSize`.
    pub item: ItemStack,
    pub position: Vec3,
    /// In blocks a tick.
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
    /// The unique id, although most packets use the runtime id. A player's is in the `abilities` of [`AddPlayer`]. The
    /// client ignores an id that it doesn't know.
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
