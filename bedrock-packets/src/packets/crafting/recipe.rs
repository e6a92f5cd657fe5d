//! The recipes of a server.

use uuid::Uuid;
use wire_core::{List, Str, Wire};

use crate::encoding::UuidHalves;
use crate::item::ItemInstance;
use crate::types::grid::fills_grid;
use crate::{ItemAndAux, WideItemId};

/// Defines recipes. Sent by the server after `StartGame`.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct CraftingData {
    pub shaped: Vec<ShapedRecipe>,
    pub shapeless: Vec<ShapelessRecipe>,
    pub multi: Vec<MultiRecipe>,
    /// Recipes whose result keeps an ingredient's NBT, such as dyeing a shulker box.
    pub shapeless_keeping_data: Vec<ShapelessRecipe>,
    pub shapeless_chemistry: Vec<ShapelessRecipe>,
    pub shaped_chemistry: Vec<ShapedRecipe>,
    pub smithing_transforms: Vec<SmithingTransform>,
    pub smithing_trims: Vec<SmithingTrim>,
    pub potion_mixes: Vec<PotionMix>,
    pub container_mixes: Vec<ContainerMix>,
    pub material_reducers: Vec<MaterialReducer>,
    pub replaces_all: bool,
}

/// A recipe whose ingredients have their places.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct ShapedRecipe {
    pub name: Str,
    #[wire(varint)]
    pub width: i32,
    #[wire(varint)]
    pub height: i32,
    /// `width` by `height`, in rows from the top.
    #[wire(range = ..=128, rule = fills_grid(ingredients.len(), 1, *width, *height))]
    pub ingredients: Vec<Ingredient>,
    pub results: List<ItemInstance>,
    #[wire(with = UuidHalves, visit(skip))]
    pub uuid: Uuid,
    /// Such as `crafting_table`.
    pub station: Str,
    /// Of recipes that match, the lowest wins.
    #[wire(varint)]
    pub priority: i32,
    /// Whether it may be mirrored.
    pub assume_symmetry: bool,
    #[wire(optional)]
    pub unlock: Option<Unlock>,
    /// By which the client asks to craft it.
    #[wire(varuint)]
    pub id: u32,
}

impl Default for ShapedRecipe {
    fn default() -> Self {
        Self {
            name: Str::new(),
            width: 0,
            height: 0,
            ingredients: Vec::new(),
            results: List::default(),
            uuid: Uuid::nil(),
            station: Str::from_static("crafting_table"),
            priority: 0,
            assume_symmetry: false,
            unlock: None,
            id: 0,
        }
    }
}

/// A recipe whose ingredients may lie anywhere. Furnaces and stonecutters use these too.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct ShapelessRecipe {
    pub name: Str,
    #[wire(range = ..=128)]
    pub ingredients: Vec<Ingredient>,
    pub results: List<ItemInstance>,
    #[wire(with = UuidHalves, visit(skip))]
    pub uuid: Uuid,
    /// Such as `crafting_table` or `furnace`.
    pub station: Str,
    #[wire(varint)]
    pub priority: i32,
    #[wire(optional)]
    pub unlock: Option<Unlock>,
    /// By which the client asks to craft it.
    #[wire(varuint)]
    pub id: u32,
}

impl Default for ShapelessRecipe {
    fn default() -> Self {
        Self {
            name: Str::new(),
            ingredients: Vec::new(),
            results: List::default(),
            uuid: Uuid::nil(),
            station: Str::from_static("crafting_table"),
            priority: 0,
            unlock: None,
            id: 0,
        }
    }
}

/// What goes into one slot of a recipe.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct Ingredient {
    /// `None` for a slot that stays empty.
    #[wire(optional)]
    pub item: Option<IngredientItem>,
    /// 32767 accepts any.
    #[wire(varint, range = 0..=32767)]
    pub aux: i32,
    #[wire(varint, range = 0..=64)]
    pub count: i32,
}

/// Which items an [`Ingredient`] accepts.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(le, oneof(tag = string), ignore_case, visit)]
#[non_exhaustive]
pub enum IngredientItem {
    #[wire(tag = "name")]
    Name(Str),
    #[wire(tag = "item_tag")]
    Tag(Str),
    #[wire(tag = "tags")]
    Molang(Str),
}

impl Default for IngredientItem {
    fn default() -> Self {
        Self::Name(Str::new())
    }
}

/// When a recipe appears in the recipe book.
#[derive(Wire, Clone, Debug, PartialEq)]
#[wire(le, advisory, setters, visit)]
#[non_exhaustive]
pub struct Unlock {
    pub context: UnlockContext,
    /// Picking up any of them unlocks it.
    #[wire(optional, range = ..=128)]
    pub ingredients: Option<List<Ingredient>>,
}

impl Default for Unlock {
    fn default() -> Self {
        Self { context: UnlockContext::AlwaysUnlocked, ingredients: None }
    }
}

/// What unlocks a recipe, other than an ingredient.
#[derive(Wire, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[wire(le, oneof(tag = varint), visit)]
#[non_exhaustive]
pub enum UnlockContext {
    #[default]
    #[wire(tag = 0)]
    None,
    #[wire(tag = 1)]
    AlwaysUnlocked,
    #[wire(tag = 2)]
    PlayerInWater,
    #[wire(tag = 3)]
    PlayerHasManyItems,
    #[wire(other)]
    Other(i32),
}

/// Turns on one of the recipes that are built into the game, such as copying a map.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct MultiRecipe {
    #[wire(with = UuidHalves, visit(skip))]
    pub uuid: Uuid,
    #[wire(varuint)]
    pub id: u32,
}

/// A recipe that upgrades an item on a smithing table.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct SmithingTransform {
    pub name: Str,
    pub template: Ingredient,
    pub base: Ingredient,
    pub addition: Ingredient,
    pub result: ItemInstance,
    pub station: Str,
    #[wire(varuint)]
    pub id: u32,
}

/// A recipe that trims armour on a smithing table.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct SmithingTrim {
    pub name: Str,
    pub template: Ingredient,
    pub base: Ingredient,
    pub addition: Ingredient,
    pub station: Str,
    #[wire(varuint)]
    pub id: u32,
}

/// A brew that changes a potion's effect. Each item is an id and an aux value.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct PotionMix {
    pub input: WideItemId,
    #[wire(varint)]
    pub input_aux: i32,
    pub reagent: WideItemId,
    #[wire(varint)]
    pub reagent_aux: i32,
    pub output: WideItemId,
    #[wire(varint)]
    pub output_aux: i32,
}

/// A brew that changes a potion's bottle, as to a splash potion.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct ContainerMix {
    pub input: WideItemId,
    pub reagent: WideItemId,
    pub output: WideItemId,
}

/// The elements that an item is reduced to.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct MaterialReducer {
    #[wire(via = i32, varint)]
    pub input: ItemAndAux,
    pub outputs: Vec<ReducerOutput>,
}

/// So many of one element.
#[derive(Wire, Clone, Debug, Default, PartialEq)]
#[wire(le, setters, visit)]
#[non_exhaustive]
pub struct ReducerOutput {
    pub item: WideItemId,
    #[wire(varint)]
    pub count: i32,
}
