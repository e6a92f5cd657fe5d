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
    /// It is negative and even when the client has already changed slots on its side, as by placing a block. Otherwise
    /// it is 0.
    #[wire(varint)]
    pub legacy_request_id: i32,
    /// The slots that the client has changed, if there is a `legacy_request_id`. Send them again even if the server
    /// changed nothing, or the client keeps its guess.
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
    /// It means the same as [`InventoryTransaction::legacy_request_id`].
    #[wire(varint)]
    pub legacy_request_id: i32,
    /// They mean the same as [`InventoryTransaction::legacy_slots`].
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
    /// They are numbered as in a [`SlotRef`](super::SlotRef).
    pub slots: Vec<u8>,
}

/// What an [`InventoryTransaction`] does.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(le, advisory, oneof(tag = varuint), visit)]
#[non_exhaustive]
pub enum Transaction {
    /// Items move, as when one is dropped from the hotbar. Check that the changes together make no new items.
    #[wire(tag = 0)]
    Normal(#[wire(magic(1u8, until = 2193), case(since = 2259, range = ..=100))] Vec<SlotChange>),
    /// The two sides disagree on the inventory. A server that gets it sends the inventory again; the official one also
    /// sends it, to refuse a transaction.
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
    /// The changes to slots that the client expects from this.
    #[wire(magic(1u8, until = 2193), case(since = 2259, range = ..=100))]
    pub actions: Vec<SlotChange>,
    /// The server may have removed it while the packet was on its way, so an unknown id is no sign of cheating.
    pub target: RuntimeId,
    pub kind: UseOnActorKind,
    /// The selected slot of the hotbar, from 0 to 8.
    #[wire(varint)]
    pub slot: i32,
    #[wire(since = 2207, lossless)]
    pub hand: Hand,
    /// What the client believes that the player holds. Compare it with the server's inventory.
    pub item: ItemStack,
    /// Where the client has the player as it sends this.
    pub player_position: Vec3,
    /// The point on the actor that was clicked, in the world's coordinates.
    pub hit_position: Vec3,
}

/// The player lets go of an item in use, such as a drawn bow.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct ItemRelease {
    /// The changes to slots that the client expects from this.
    #[wire(magic(1u8, until = 2193), case(since = 2259, range = ..=100))]
    pub actions: Vec<SlotChange>,
    pub kind: ReleaseKind,
    /// The selected slot of the hotbar, from 0 to 8.
    #[wire(varint)]
    pub slot: i32,
    /// What the client believes that the player holds. Compare it with the server's inventory.
    pub item: ItemStack,
    /// Where the player's head is, not the feet.
    pub player_position: Vec3,
    #[wire(since = 2207, lossless)]
    pub hand: Hand,
}

/// The player uses an item on a block or in the air, or breaks a block.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct ItemUse {
    /// The changes to slots that the client expects from this, such as one block fewer in the hand.
    #[wire(magic(1u8, until = 2193), case(since = 2259, range = ..=100))]
    pub actions: Vec<SlotChange>,
    pub kind: UseKind,
    pub trigger: UseTrigger,
    /// The block that was clicked; a new block usually goes beside it, on the side of `face`. It means nothing for a
    /// click in the air.
    pub position: BlockPos,
    /// The side that was clicked, from 0 to 5: down, up, north, south, west, east. It is 255 for a click in the air.
    pub face: u8,
    /// The selected slot of the hotbar, from 0 to 8.
    #[wire(varint)]
    pub slot: i32,
    #[wire(since = 2193, lossless)]
    pub hand: Hand,
    /// What the client believes that the player held before the use. Compare it with the server's inventory.
    pub item: ItemStack,
    /// Where the client has the player's eyes, 1.62 above the feet.
    pub player_position: Vec3,
    /// The point that was clicked, from the block's lowest corner. Each coordinate is usually from 0 to 1.
    pub click_position: Vec3,
    /// The clicked block as the client has it, which shows whether its world is out of date. It isn't the block to
    /// place.
    pub block: BlockId,
    pub prediction: Prediction,
    pub cooldown: Cooldown,
}

/// What an [`ItemUse`] does.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = varint), visit)]
#[non_exhaustive]
pub enum UseKind {
    /// A click on a block, whether it places another, opens a chest or does nothing.
    #[default]
    #[wire(tag = 0)]
    Place,
    /// A click in the air, as to throw something or to start eating.
    #[wire(tag = 1)]
    Use,
    /// The player has broken a block. It isn't sent if the server controls block breaking.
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
    /// The player has just pressed the button.
    #[wire(tag = 1)]
    PlayerInput,
    /// The button is still down, and the game repeats the use.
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
    /// The player uses the actor, as with a right click.
    #[default]
    #[wire(tag = 0)]
    Interact,
    #[wire(tag = 1)]
    Attack,
    /// The game doesn't use it.
    #[wire(tag = 2)]
    ItemInteract,
    #[wire(other)]
    Other(i32),
}

/// Whether the player lets go of an item, or its use comes to an end by itself.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = varint), visit)]
#[non_exhaustive]
pub enum ReleaseKind {
    /// The player lets go, as to shoot a bow.
    #[default]
    #[wire(tag = 0)]
    Release,
    /// The use has run its full time, as when a crossbow is loaded.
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
    /// It counts within the container of `source`. A drop into the world has slot 0.
    #[wire(varuint)]
    pub slot: u32,
    /// What the client believes was in the slot. If the server has something else there, the two are out of step.
    pub before: ItemStack,
    /// What the client wants in the slot. For a drop into the world, it is the items that are thrown.
    pub after: ItemStack,
}

/// Where the slot of a [`SlotChange`] is.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct Source {
    pub kind: SourceKind,
    /// It is there for the kinds `Container` and `NotImplemented`.
    #[wire(magic(1u8, until = 2193), optional, with = SignedContainerId)]
    pub container: Option<ContainerId>,
    /// It is there only for the kind `World`.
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
    /// The ground, on which dropped items land.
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
