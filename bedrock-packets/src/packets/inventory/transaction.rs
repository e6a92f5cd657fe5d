//! Using items on blocks and actors.

use wire_core::Wire;

use super::{ContainerId, SectionKind};
use crate::encoding::signed;
use crate::item::ItemStack;
use crate::player::Hand;
use crate::{BlockId, BlockPos, RuntimeId, Vec3};

signed! {
    /// A container id as an `i8`.
    SignedContainerId: ContainerId as u8 => i8, wire_core::encoding::Le
}

/// The player uses, drops or releases an item. Sent by the client.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct InventoryTransaction {
    #[wire(varint)]
    pub legacy_request_id: i32,
    #[wire(optional)]
    pub legacy_slots: Option<Vec<LegacySlots>>,
    #[wire(magic(1u8, until = 2193))]
    pub transaction: Transaction,
}

/// An [`ItemUse`] inside a `PlayerAuthInput`.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct PackedItemUse {
    #[wire(varint)]
    pub legacy_request_id: i32,
    #[wire(optional)]
    pub legacy_slots: Option<Vec<LegacySlots>>,
    #[wire(magic(1u8, until = 2193))]
    pub item_use: ItemUse,
}

/// Slots that a transaction changed, which the server sets again if it refuses.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct LegacySlots {
    pub section: SectionKind,
    pub slots: Vec<u8>,
}

/// What an [`InventoryTransaction`] does.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(le, advisory, oneof(tag = varuint), visit)]
#[non_exhaustive]
pub enum Transaction {
    /// Items move, as when one is dropped from the hotbar.
    #[wire(tag = 0)]
    Normal(#[wire(magic(1u8, until = 2193), case(since = 2259, range = ..=100))] Vec<SlotChange>),
    /// The client asks for its inventory again.
    #[wire(tag = 1)]
    Mismatch(#[wire(magic(1u8, until = 2193), case(since = 2259, range = ..=100))] Vec<SlotChange>),
    #[wire(tag = 2)]
    Use(ItemUse),
    #[wire(tag = 3)]
    UseOnActor(ItemUseOnActor),
    #[wire(tag = 4)]
    Release(ItemRelease),
}

impl Default for Transaction {
    fn default() -> Self {
        Self::Normal(Vec::default())
    }
}

/// The player attacks an actor, or uses an item on it.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct ItemUseOnActor {
    #[wire(magic(1u8, until = 2193), case(since = 2259, range = ..=100))]
    pub actions: Vec<SlotChange>,
    pub target: RuntimeId,
    pub kind: UseOnActorKind,
    #[wire(varint)]
    pub slot: i32,
    #[wire(since = 2207, lossless)]
    pub hand: Hand,
    pub item: ItemStack,
    pub player_position: Vec3,
    pub hit_position: Vec3,
}

/// The player lets go of an item in use, such as a drawn bow.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct ItemRelease {
    #[wire(magic(1u8, until = 2193), case(since = 2259, range = ..=100))]
    pub actions: Vec<SlotChange>,
    pub kind: ReleaseKind,
    #[wire(varint)]
    pub slot: i32,
    pub item: ItemStack,
    pub player_position: Vec3,
    #[wire(since = 2207, lossless)]
    pub hand: Hand,
}

/// The player uses an item on a block or in the air, or breaks a block.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct ItemUse {
    #[wire(magic(1u8, until = 2193), case(since = 2259, range = ..=100))]
    pub actions: Vec<SlotChange>,
    pub kind: UseKind,
    pub trigger: UseTrigger,
    pub position: BlockPos,
    /// From 0 to 5: down, up, north, south, west, east.
    pub face: u8,
    #[wire(varint)]
    pub slot: i32,
    #[wire(since = 2193, lossless)]
    pub hand: Hand,
    pub item: ItemStack,
    pub player_position: Vec3,
    /// Within the block, each coordinate from 0 to 1.
    pub click_position: Vec3,
    pub block: BlockId,
    pub prediction: Prediction,
    pub cooldown: Cooldown,
}

/// What an [`ItemUse`] does.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = varint), visit)]
#[non_exhaustive]
pub enum UseKind {
    /// A click on a block.
    #[default]
    #[wire(tag = 0)]
    Place,
    /// A click in the air.
    #[wire(tag = 1)]
    Use,
    #[wire(tag = 2)]
    Destroy,
    #[wire(tag = 3)]
    UseAsAttack,
    #[wire(other)]
    Other(i32),
}

/// Whether an item is used by a press, or by holding on.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u8), visit)]
#[non_exhaustive]
pub enum UseTrigger {
    #[default]
    #[wire(tag = 0)]
    Unknown,
    #[wire(tag = 1)]
    PlayerInput,
    #[wire(tag = 2)]
    SimulationTick,
    #[wire(other)]
    Other(u8),
}

/// Whether the client expects a use to work.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u8), visit)]
#[non_exhaustive]
pub enum Prediction {
    #[default]
    #[wire(tag = 0)]
    Failure,
    #[wire(tag = 1)]
    Success,
    #[wire(other)]
    Other(u8),
}

/// Whether the client has the item cooling down.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u8), visit)]
#[non_exhaustive]
pub enum Cooldown {
    #[default]
    #[wire(tag = 0)]
    Off,
    #[wire(tag = 1)]
    On,
    #[wire(other)]
    Other(u8),
}

/// What an [`ItemUseOnActor`] does.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = varint), visit)]
#[non_exhaustive]
pub enum UseOnActorKind {
    #[default]
    #[wire(tag = 0)]
    Interact,
    #[wire(tag = 1)]
    Attack,
    #[wire(tag = 2)]
    ItemInteract,
    #[wire(other)]
    Other(i32),
}

/// Whether an item is let go, or used up.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = varint), visit)]
#[non_exhaustive]
pub enum ReleaseKind {
    #[default]
    #[wire(tag = 0)]
    Release,
    #[wire(tag = 1)]
    Use,
    #[wire(other)]
    Other(i32),
}

/// One slot before and after a transaction.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct SlotChange {
    pub source: Source,
    #[wire(varuint)]
    pub slot: u32,
    pub before: ItemStack,
    pub after: ItemStack,
}

/// Where the slot of a [`SlotChange`] is.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct Source {
    pub kind: SourceKind,
    #[wire(magic(1u8, until = 2193), optional, with = SignedContainerId)]
    pub container: Option<ContainerId>,
    #[wire(magic(1u8, until = 2193), optional)]
    pub flags: Option<SourceFlag>,
}

/// What kind of place items come from or go to.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = varuint), visit)]
#[non_exhaustive]
pub enum SourceKind {
    #[default]
    #[wire(tag = 0)]
    Container,
    #[wire(tag = 1)]
    Global,
    #[wire(tag = 2)]
    World,
    #[wire(tag = 3)]
    Creative,
    #[wire(tag = 99999)]
    NotImplemented,
    #[wire(other)]
    Other(u32),
}

/// How items are dropped into the world.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = varuint), visit)]
#[non_exhaustive]
pub enum SourceFlag {
    #[default]
    #[wire(tag = 0)]
    None,
    #[wire(tag = 1)]
    Random,
    #[wire(other)]
    Other(u32),
}
