//! How the player has arranged the inventory's screens.

use wire_core::Wire;

/// The tabs and the layout of the inventory screen. The client reports them, and the server restores them.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct SetPlayerInventoryOptions {
    pub left_tab: LeftTab,
    pub right_tab: RightTab,
    pub is_filtering: bool,
    pub inventory_layout: InventoryLayout,
    pub crafting_layout: InventoryLayout,
}

/// A tab of the recipe book.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = varint), visit)]
#[non_exhaustive]
pub enum LeftTab {
    #[default]
    #[wire(tag = 0)]
    None,
    #[wire(tag = 1)]
    Construction,
    #[wire(tag = 2)]
    Equipment,
    #[wire(tag = 3)]
    Items,
    #[wire(tag = 4)]
    Nature,
    #[wire(tag = 5)]
    Search,
    #[wire(tag = 6)]
    Survival,
    #[wire(other)]
    Other(i32),
}

/// A tab of the inventory screen's right half.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = varint), visit)]
#[non_exhaustive]
pub enum RightTab {
    #[default]
    #[wire(tag = 0)]
    None,
    #[wire(tag = 1)]
    FullScreen,
    #[wire(tag = 2)]
    Crafting,
    #[wire(tag = 3)]
    Armor,
    #[wire(other)]
    Other(i32),
}

/// Which halves of the inventory screen are shown.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = varint), visit)]
#[non_exhaustive]
pub enum InventoryLayout {
    #[default]
    #[wire(tag = 0)]
    None,
    #[wire(tag = 1)]
    InventoryOnly,
    #[wire(tag = 2)]
    Default,
    #[wire(tag = 3)]
    RecipeBookOnly,
    #[wire(other)]
    Other(i32),
}

/// The tab and the layout of a furnace's screen. Either side sends it.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct SetPlayerFurnaceOptions {
    pub kind: FurnaceKind,
    pub tab: FurnaceTab,
    pub is_filtering: bool,
    pub layout: FurnaceLayout,
}

/// A kind of furnace.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u8), visit)]
#[non_exhaustive]
pub enum FurnaceKind {
    #[default]
    #[wire(tag = 0)]
    None,
    #[wire(tag = 1)]
    Furnace,
    #[wire(tag = 2)]
    BlastFurnace,
    #[wire(tag = 3)]
    Smoker,
    #[wire(other)]
    Other(u8),
}

/// A tab of a furnace's recipe book.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = varint), visit)]
#[non_exhaustive]
pub enum FurnaceTab {
    #[default]
    #[wire(tag = 0)]
    None,
    #[wire(tag = 1)]
    Food,
    #[wire(tag = 2)]
    Items,
    #[wire(tag = 3)]
    Blocks,
    #[wire(tag = 4)]
    Search,
    #[wire(tag = 5)]
    Inventory,
    #[wire(other)]
    Other(i32),
}

/// Which halves of a furnace's screen are shown.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = varint), visit)]
#[non_exhaustive]
pub enum FurnaceLayout {
    #[default]
    #[wire(tag = 0)]
    None,
    #[wire(tag = 1)]
    InventoryOnly,
    #[wire(tag = 2)]
    Default,
    #[wire(other)]
    Other(i32),
}
