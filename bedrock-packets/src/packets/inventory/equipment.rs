//! What actors hold and wear.

use wire_core::Wire;

use super::ContainerId;
use crate::RuntimeId;
use crate::item::ItemStack;

/// Sets what an actor holds. The client sends it when the player changes slots.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct MobEquipment {
    pub actor: RuntimeId,
    pub item: ItemStack,
    pub slot: u8,
    pub selected_slot: u8,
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
