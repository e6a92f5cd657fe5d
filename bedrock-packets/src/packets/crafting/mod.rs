//! Recipes and enchanting.

#![allow(missing_docs, reason = "a field has a comment only where its name falls short")]

mod enchanting;
mod recipe;
mod selection;

pub use enchanting::{EnchantOption, Enchantment, EnchantmentKind, PlayerEnchantOptions};
pub use recipe::{
    ContainerMix, CraftingData, Ingredient, IngredientItem, MaterialReducer, MultiRecipe, PotionMix,
    ReducerOutput, ShapedRecipe, ShapelessRecipe, SmithingTransform, SmithingTrim, Unlock, UnlockContext,
};
pub use selection::{
    ClientboundStonecutterSetRecipe, DragState, ServerboundCursorItemDrag, ServerboundStonecutterSetRecipe,
    UnlockAction, UnlockedRecipes,
};
