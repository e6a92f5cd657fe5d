//! The groups of slots that a screen is made of.

use wire_core::Wire;

/// A group of slots, such as the hotbar or a furnace's fuel.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct Section {
    pub kind: SectionKind,
    /// Which bundle, for [`SectionKind::Dynamic`]. For any other kind it is `None`, since 0 is an id too.
    #[wire(optional)]
    pub dynamic_id: Option<u32>,
}

/// What a group of slots is for.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = u8), visit)]
#[non_exhaustive]
pub enum SectionKind {
    #[default]
    #[wire(tag = 0)]
    AnvilInput,
    #[wire(tag = 1)]
    AnvilMaterial,
    #[wire(tag = 2)]
    AnvilResultPreview,
    #[wire(tag = 3)]
    SmithingTableInput,
    #[wire(tag = 4)]
    SmithingTableMaterial,
    #[wire(tag = 5)]
    SmithingTableResultPreview,
    #[wire(tag = 6)]
    Armor,
    /// The slots of a chest, a hopper and the like.
    #[wire(tag = 7)]
    LevelActor,
    #[wire(tag = 8)]
    BeaconPayment,
    #[wire(tag = 9)]
    BrewingStandInput,
    #[wire(tag = 10)]
    BrewingStandResult,
    #[wire(tag = 11)]
    BrewingStandFuel,
    /// The player's 36 slots, of which 0 to 8 are the hotbar.
    #[wire(tag = 12)]
    HotbarAndInventory,
    /// Slots 28 to 31 are the grid of the player's inventory, and 32 to 40 that of a crafting table.
    #[wire(tag = 13)]
    CraftingInput,
    #[wire(tag = 14)]
    CraftingOutputPreview,
    #[wire(tag = 15)]
    RecipeConstruction,
    #[wire(tag = 16)]
    RecipeNature,
    #[wire(tag = 17)]
    RecipeItems,
    #[wire(tag = 18)]
    RecipeSearch,
    #[wire(tag = 19)]
    RecipeSearchBar,
    #[wire(tag = 20)]
    RecipeEquipment,
    #[wire(tag = 21)]
    RecipeBook,
    #[wire(tag = 22)]
    EnchantingInput,
    #[wire(tag = 23)]
    EnchantingMaterial,
    #[wire(tag = 24)]
    FurnaceFuel,
    #[wire(tag = 25)]
    FurnaceIngredient,
    #[wire(tag = 26)]
    FurnaceResult,
    #[wire(tag = 27)]
    HorseEquip,
    #[wire(tag = 28)]
    Hotbar,
    /// Its slots have the same numbers as in `HotbarAndInventory`, so the first above the hotbar is 9.
    #[wire(tag = 29)]
    Inventory,
    #[wire(tag = 30)]
    ShulkerBox,
    #[wire(tag = 31)]
    TradeIngredient1,
    #[wire(tag = 32)]
    TradeIngredient2,
    #[wire(tag = 33)]
    TradeResultPreview,
    /// It has one slot, which clients don't always call 0. Ignore the number.
    #[wire(tag = 34)]
    Offhand,
    #[wire(tag = 35)]
    CompoundCreatorInput,
    #[wire(tag = 36)]
    CompoundCreatorOutputPreview,
    #[wire(tag = 37)]
    ElementConstructorOutputPreview,
    #[wire(tag = 38)]
    MaterialReducerInput,
    #[wire(tag = 39)]
    MaterialReducerOutput,
    #[wire(tag = 40)]
    LabTableInput,
    #[wire(tag = 41)]
    LoomInput,
    #[wire(tag = 42)]
    LoomDye,
    #[wire(tag = 43)]
    LoomMaterial,
    #[wire(tag = 44)]
    LoomResultPreview,
    #[wire(tag = 45)]
    BlastFurnaceIngredient,
    #[wire(tag = 46)]
    SmokerIngredient,
    /// The `Trade2` kinds belong to the newer trading screen, and the `Trade` kinds to the old one.
    #[wire(tag = 47)]
    Trade2Ingredient1,
    #[wire(tag = 48)]
    Trade2Ingredient2,
    #[wire(tag = 49)]
    Trade2ResultPreview,
    #[wire(tag = 50)]
    GrindstoneInput,
    #[wire(tag = 51)]
    GrindstoneAdditional,
    #[wire(tag = 52)]
    GrindstoneResultPreview,
    #[wire(tag = 53)]
    StonecutterInput,
    #[wire(tag = 54)]
    StonecutterResultPreview,
    #[wire(tag = 55)]
    CartographyInput,
    #[wire(tag = 56)]
    CartographyAdditional,
    #[wire(tag = 57)]
    CartographyResultPreview,
    #[wire(tag = 58)]
    Barrel,
    /// The stack that the player has picked up and is moving across the screen.
    #[wire(tag = 59)]
    Cursor,
    /// Slot 50, in which whatever is crafted appears. A later action of the same request moves it out.
    #[wire(tag = 60)]
    CreatedOutput,
    #[wire(tag = 61)]
    SmithingTableTemplate,
    #[wire(tag = 62)]
    Crafter,
    /// The inside of a bundle.
    #[wire(tag = 63)]
    Dynamic,
    #[wire(tag = 64)]
    RecipeFood,
    #[wire(tag = 65)]
    RecipeBlocks,
    #[wire(tag = 66)]
    RecipeFurnaceItems,
    #[wire(tag = 67, since = 2225)]
    DiscPressBlock,
    #[wire(tag = 68, since = 2225)]
    DiscPressDye,
    #[wire(tag = 69, since = 2225)]
    DiscPressDisc,
    #[wire(tag = 70, since = 2225)]
    DiscPressResultPreview,
    #[wire(tag = 71, since = 2259)]
    VirtualContainer,
    #[wire(other)]
    Other(u8),
}
