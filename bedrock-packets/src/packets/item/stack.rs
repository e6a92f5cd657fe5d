//! The forms in which packets hold an item.

use wire_core::Wire;

use super::RawUserData;
use crate::encoding::SignedBlockId;
use crate::{BlockId, ItemId, WideItemId};

/// Items in a slot, in a hand or on the ground. The default is an empty slot.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct ItemStack {
    /// The number that the `ItemRegistry` gave the item, which may be negative. 0 is air.
    #[wire(visit(skip, when = id.0 == 0))]
    pub id: ItemId,
    #[wire(case(until = 2193, range = ..=64))]
    pub count: u16,
    /// The variant, for the few items that still have one. It is 0 for a block, whose state is in `block`.
    #[wire(varuint, range = ..=32767)]
    pub aux: u32,
    /// The server's name for this stack, by which `ItemStackRequest` refers to it. Give each stack in an inventory a
    /// positive id of its own; an empty slot needs none.
    #[wire(optional, varint)]
    pub stack_id: Option<i32>,
    /// The block that it places, or 0.
    #[wire(visit(skip, when = block.0 == 0))]
    pub block: BlockId,
    /// Its NBT, with a custom name, enchantments and damage, and the blocks that it works on in adventure mode.
    pub user_data: RawUserData,
}

impl ItemStack {
    /// So many of an item, with no NBT. Unlike the default, it has the user data that every item but air is sent with.
    /// A shield's also needs a [`blocking_tick`](super::UserData::blocking_tick), which a codec adds once it has been
    /// [given the items](crate::Codec::with_items).
    #[must_use]
    pub fn new(id: impl Into<ItemId>, count: u16) -> Self {
        let id = id.into();
        Self { id, count, user_data: RawUserData::of_item(id.0.into()), ..Self::default() }
    }

    /// Whether the slot is empty.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.id.0 == 0 || self.count == 0
    }
}

/// Items that are in no slot: a recipe's result, or an entry of the creative inventory.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct ItemInstance {
    #[wire(via = i32, varint, range = -32768..=32767, visit(skip, when = id.0 == 0))]
    pub id: WideItemId,
    #[wire(range = ..=64)]
    pub count: u16,
    #[wire(varuint, range = ..=32767)]
    pub aux: u32,
    #[wire(with = SignedBlockId, visit(skip, when = block.0 == 0))]
    pub block: BlockId,
    pub user_data: RawUserData,
}

impl ItemInstance {
    /// So many of an item, with the user data that [`ItemStack::new`] gives it.
    #[must_use]
    pub fn new(id: impl Into<WideItemId>, count: u16) -> Self {
        let id = id.into();
        Self { id, count, user_data: RawUserData::of_item(id.0), ..Self::default() }
    }
}
