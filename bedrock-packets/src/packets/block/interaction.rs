//! What players do with particular blocks.

use wire_core::Wire;

use crate::BlockPos;

/// Asks for a block to be put in the hotbar. Sent by the client.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct BlockPickRequest {
    pub position: BlockPos,
    pub with_nbt: bool,
    pub max_slots: u8,
}

/// Opens a sign for editing. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct OpenSign {
    pub position: BlockPos,
    pub is_front_side: bool,
}

/// Turns the page of a lectern's book. Sent by the client.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct LecternUpdate {
    pub page: u8,
    pub page_count: u8,
    pub position: BlockPos,
}

/// Reports that using an anvil damaged it. Sent by the client.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct AnvilDamage {
    pub position: BlockPos,
}

/// Disables a slot of a crafter, or enables it. Sent by the client.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct PlayerToggleCrafterSlotRequest {
    pub x: i32,
    pub y: i32,
    pub z: i32,
    pub slot: u8,
    pub is_disabled: bool,
}
