//! What the server tells a client about all items.

use wire_core::{Str, Wire};

use super::ItemInstance;
use crate::ItemId;
use crate::nbt::RawNbt;

/// Gives every item its id. Sent by the server right after `StartGame`.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct ItemRegistry {
    pub items: Vec<ItemDefinition>,
}

/// An item, and its id on this server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct ItemDefinition {
    pub name: Str,
    pub id: ItemId,
    pub is_component_based: bool,
    pub version: ItemVersion,
    pub components: RawNbt,
}

/// The format in which an item is defined.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = varint), visit)]
#[non_exhaustive]
pub enum ItemVersion {
    #[default]
    #[wire(tag = 0)]
    Legacy,
    #[wire(tag = 1)]
    DataDriven,
    #[wire(tag = 2)]
    None,
    #[wire(other)]
    Other(i32),
}

/// Fills the creative inventory. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct CreativeContent {
    pub groups: Vec<CreativeGroup>,
    pub items: Vec<CreativeItem>,
}

/// Items that fold into one slot of the creative inventory.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct CreativeGroup {
    pub category: CreativeCategory,
    /// Empty for items that don't fold.
    pub name: Str,
    pub icon: ItemInstance,
}

/// A tab of the creative inventory.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u8), visit)]
#[non_exhaustive]
pub enum CreativeCategory {
    #[default]
    #[wire(tag = 1)]
    Construction,
    #[wire(tag = 2)]
    Nature,
    #[wire(tag = 3)]
    Equipment,
    #[wire(tag = 4)]
    Items,
    #[wire(tag = 5)]
    CommandOnly,
    #[wire(other)]
    Other(u8),
}

/// An item of the creative inventory.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct CreativeItem {
    /// By which the client asks for it.
    #[wire(varuint)]
    pub id: u32,
    pub item: ItemInstance,
    #[wire(varuint)]
    pub group: u32,
}

/// Defines the patterns and materials of armour trims. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct TrimData {
    pub patterns: Vec<TrimPattern>,
    pub materials: Vec<TrimMaterial>,
}

/// A pattern, and the template that applies it.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct TrimPattern {
    pub item: Str,
    pub id: Str,
}

/// A material, and the item that supplies it.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct TrimMaterial {
    pub id: Str,
    /// A formatting code, such as `§6`.
    pub color: Str,
    pub item: Str,
}
