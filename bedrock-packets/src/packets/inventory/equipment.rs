//! What actors hold and wear.

use wire_core::Wire;

use super::ContainerId;
use crate::RuntimeId;
use crate::item::ItemStack;

/// Sets what an actor holds. The client sends it when the player changes slots, or the item in their hand changes.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct MobEquipment {
    pub actor: RuntimeId,
    /// The default is an empty hand. From a client it is only a claim, so compare it with the server's inventory.
    pub item: ItemStack,
    /// Where the item is in `container`. For the main hand it is the same as `selected_slot`.
    pub slot: u8,
    /// The slot of the hotbar that the player has chosen, from 0 to 8.
    pub selected_slot: u8,
    /// [`ContainerId::INVENTORY`] for the main hand, or [`ContainerId::OFFHAND`].
    #[wire(as = u8)]
    pub container: ContainerId,
}

/// Sets what an actor wears. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct MobArmorEquipment {
    pub actor: RuntimeId,
    pub head: ItemStack,
    pub torso: ItemStack,
    pub legs: ItemStack,
    pub feet: ItemStack,
    /// For horses, wolves and llamas.
    pub body: ItemStack,
}

/// Selects a slot of the hotbar. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct PlayerHotbar {
    #[wire(varuint)]
    pub slot: u32,
    #[wire(as = u8)]
    pub container: ContainerId,
    pub select: bool,
}
