//! Unlocking and choosing recipes.

use wire_core::{Str, Wire};

use crate::UniqueId;
use crate::inventory::ContainerId;

/// Adds recipes to the recipe book, or removes them. Sent by the server.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct UnlockedRecipes {
    pub action: UnlockAction,
    pub recipes: Vec<Str>,
}

/// What an [`UnlockedRecipes`] does.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u32), visit)]
#[non_exhaustive]
pub enum UnlockAction {
    #[default]
    #[wire(tag = 0)]
    None,
    #[wire(tag = 1)]
    Initial,
    #[wire(tag = 2)]
    Unlock,
    #[wire(tag = 3)]
    Remove,
    #[wire(tag = 4)]
    RemoveAll,
    #[wire(other)]
    Other(u32),
}

/// Chooses a recipe on a stonecutter.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct ServerboundStonecutterSetRecipe {
    #[wire(as = u8)]
    pub container: ContainerId,
    #[wire(varint)]
    pub recipe_index: i32,
}

/// Says which recipe a player has chosen on a stonecutter.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct ClientboundStonecutterSetRecipe {
    pub player: UniqueId,
    #[wire(as = u8)]
    pub container: ContainerId,
    #[wire(varint)]
    pub recipe_index: i32,
}

/// Reports that the player starts or stops dragging items across slots.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct ServerboundCursorItemDrag {
    pub state: DragState,
}

/// Whether dragging starts or stops.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u8), visit)]
#[non_exhaustive]
pub enum DragState {
    #[default]
    #[wire(tag = 0)]
    Start,
    #[wire(tag = 1)]
    Stop,
    #[wire(other)]
    Other(u8),
}
