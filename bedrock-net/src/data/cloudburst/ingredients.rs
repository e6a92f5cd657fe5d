//! What goes into a recipe, and what unlocks it.

use std::collections::BTreeMap;

use bedrock_packets::List;
use bedrock_packets::crafting::{Ingredient, IngredientItem, Unlock, UnlockContext};
use serde::Deserialize;

use super::catalog::{AUX_VALUES, COUNTS, within};
use super::{Catalog, Fault};

/// The official server sends it also for a tag and for an empty slot.
const ANY_AUX: i32 = 32767;

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case", rename_all_fields = "camelCase")]
pub(super) enum IngredientJson {
    Default { id: String, aux_value: u16, count: u16 },
    ItemTag { item_tag: String, count: u16 },
    ComplexAlias { complex_alias_name: String, count: u16 },
}

impl IngredientJson {
    pub(super) fn resolve(&self, catalog: &Catalog<'_>) -> Result<Ingredient, Fault> {
        let (item, aux, count) = match self {
            Self::Default { id, aux_value, count } => {
                let name = catalog.definition(id)?.name.clone();
                (IngredientItem::Name(name), within("auxValue", *aux_value, AUX_VALUES)?.into(), count)
            }
            Self::ItemTag { item_tag, count } => (IngredientItem::Tag(item_tag.into()), ANY_AUX, count),
            // Some commits have these for old names such as `minecraft:log`, which the game now sends as any other.
            Self::ComplexAlias { complex_alias_name, count } => {
                (IngredientItem::Name(catalog.definition(complex_alias_name)?.name.clone()), ANY_AUX, count)
            }
        };
        let count = within("count", *count, COUNTS)?;
        Ok(Ingredient::default().with_item(item).with_aux(aux).with_count(count.into()))
    }
}

/// The slots of a shaped recipe.
pub(super) struct Grid {
    pub(super) width: i32,
    pub(super) height: i32,
    pub(super) slots: Vec<Ingredient>,
}

pub(super) fn grid(
    rows: &[String],
    letters: &BTreeMap<char, IngredientJson>,
    catalog: &Catalog<'_>,
) -> Result<Grid, Fault> {
    let width = rows.first().map_or(0, |row| row.chars().count());
    let is_even = rows.iter().all(|row| row.chars().count() == width);
    if !is_even || !(1..=3).contains(&width) || rows.len() > 3 {
        return Err("its `shape` isn't a rectangle of 1 to 3 rows and columns".into());
    }
    let slot = |letter| match letters.get(&letter) {
        Some(ingredient) => ingredient.resolve(catalog),
        None if letter == ' ' => Ok(Ingredient::default().with_aux(ANY_AUX)),
        None => Err(format!("its `input` lacks the letter {letter} of its `shape`").into()),
    };
    let slots = rows.iter().flat_map(|row| row.chars()).map(slot).collect::<Result<_, Fault>>()?;
    Ok(Grid { width: width.try_into()?, height: rows.len().try_into()?, slots })
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub(super) enum ContextJson {
    None,
    AlwaysUnlocked,
    PlayerInWater,
    PlayerHasManyItems,
}

pub(super) fn unlock(context: Option<ContextJson>) -> Unlock {
    let by = |context| Unlock::default().with_context(context);
    match context {
        Some(ContextJson::AlwaysUnlocked) => by(UnlockContext::AlwaysUnlocked),
        Some(ContextJson::PlayerInWater) => by(UnlockContext::PlayerInWater),
        Some(ContextJson::PlayerHasManyItems) => by(UnlockContext::PlayerHasManyItems),
        // A recipe with no context has a list of the ingredients that unlock it, and the file leaves those out.
        Some(ContextJson::None) | None => by(UnlockContext::None).with_ingredients(List::default()),
    }
}
