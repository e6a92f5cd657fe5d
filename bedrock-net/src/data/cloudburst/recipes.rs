//! The recipes and the brews.

use std::collections::BTreeMap;

use bedrock_packets::crafting::{
    ContainerMix, CraftingData, MultiRecipe, PotionMix, ShapedRecipe, ShapelessRecipe, SmithingTransform,
    SmithingTrim,
};
use bedrock_packets::uuid::Uuid;
use serde::Deserialize;
use serde_json::Value;

use super::ingredients::{ContextJson, IngredientJson, grid, unlock};
use super::{Catalog, Fault, each};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct RecipesJson {
    recipes: Vec<Value>,
    potion_mixes: Vec<Value>,
    container_mixes: Vec<Value>,
}

pub(super) fn all(file: &RecipesJson, catalog: &Catalog<'_>) -> Result<CraftingData, Fault> {
    let mut all = CraftingData::default().with_replaces_all(true);
    // The file has no ids. A server may choose any that differ, so they count from 1.
    let mut id = 0;
    each("recipes", &file.recipes, |entry| {
        id += 1;
        match entry.get("type").and_then(Value::as_u64).ok_or("it has no number `type`")? {
            0 => all.shapeless.push(shapeless(entry, catalog)?.with_id(id)),
            1 => all.shaped.push(shaped(entry, catalog)?.with_id(id)),
            4 => all.multi.push(multi(entry)?.with_id(id)),
            5 => all.shapeless_keeping_data.push(shapeless(entry, catalog)?.with_id(id)),
            6 => all.shapeless_chemistry.push(shapeless(entry, catalog)?.with_id(id)),
            7 => all.shaped_chemistry.push(shaped(entry, catalog)?.with_id(id)),
            8 => all.smithing_transforms.push(transform(entry, catalog)?.with_id(id)),
            9 => all.smithing_trims.push(trim(entry, catalog)?.with_id(id)),
            other => return Err(format!("its `type` is {other}, not 0, 1 or 4 to 9").into()),
        }
        Ok(())
    })?;
    all.potion_mixes = each("potionMixes", &file.potion_mixes, |entry| potion_mix(entry, catalog))?;
    all.container_mixes = each("containerMixes", &file.container_mixes, |entry| mix(entry, catalog))?;
    Ok(all)
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct CraftingJson<Input> {
    id: String,
    input: Input,
    output: Vec<Value>,
    block: String,
    priority: i32,
    unlock_context: Option<ContextJson>,
}

#[derive(Deserialize)]
struct LayoutJson {
    shape: Vec<String>,
    #[serde(rename = "assumeSymetry", alias = "assumeSymmetry")]
    assume_symmetry: bool,
}

fn shapeless(entry: &Value, catalog: &Catalog<'_>) -> Result<ShapelessRecipe, Fault> {
    let json = CraftingJson::<Vec<IngredientJson>>::deserialize(entry)?;
    let ingredients = json.input.iter().map(|ingredient| ingredient.resolve(catalog));
    Ok(ShapelessRecipe::default()
        .with_name(json.id)
        .with_ingredients(ingredients.collect::<Result<Vec<_>, _>>()?)
        .with_results(each("output", &json.output, |entry| catalog.result(entry))?)
        .with_station(json.block)
        .with_priority(json.priority)
        .with_unlock(unlock(json.unlock_context)))
}

fn shaped(entry: &Value, catalog: &Catalog<'_>) -> Result<ShapedRecipe, Fault> {
    let json = CraftingJson::<BTreeMap<char, IngredientJson>>::deserialize(entry)?;
    let layout = LayoutJson::deserialize(entry)?;
    let grid = grid(&layout.shape, &json.input, catalog)?;
    Ok(ShapedRecipe::default()
        .with_name(json.id)
        .with_width(grid.width)
        .with_height(grid.height)
        .with_ingredients(grid.slots)
        .with_results(each("output", &json.output, |entry| catalog.result(entry))?)
        .with_station(json.block)
        .with_priority(json.priority)
        .with_assume_symmetry(layout.assume_symmetry)
        .with_unlock(unlock(json.unlock_context)))
}

fn multi(entry: &Value) -> Result<MultiRecipe, Fault> {
    let text = entry.get("uuid").and_then(Value::as_str).ok_or("it has no string `uuid`")?;
    let uuid = Uuid::parse_str(text).map_err(|error| format!("its `uuid` is malformed: {error}"))?;
    Ok(MultiRecipe::default().with_uuid(uuid))
}

#[derive(Deserialize)]
struct SmithingJson {
    id: Option<String>,
    input: SlotsJson,
    output: Option<Value>,
    block: String,
}

#[derive(Deserialize)]
struct SlotsJson {
    template: IngredientJson,
    base: IngredientJson,
    addition: IngredientJson,
}

fn transform(entry: &Value, catalog: &Catalog<'_>) -> Result<SmithingTransform, Fault> {
    let json = SmithingJson::deserialize(entry)?;
    let output = json.output.ok_or("it has no `output`")?;
    // The file has no names for these. The game names each after its result.
    let result = output.get("id").and_then(Value::as_str).unwrap_or_default();
    Ok(SmithingTransform::default()
        .with_name(json.id.unwrap_or_else(|| result.replacen(':', ":smithing_", 1)))
        .with_template(json.input.template.resolve(catalog)?)
        .with_base(json.input.base.resolve(catalog)?)
        .with_addition(json.input.addition.resolve(catalog)?)
        .with_result(catalog.result(&output)?)
        .with_station(json.block))
}

fn trim(entry: &Value, catalog: &Catalog<'_>) -> Result<SmithingTrim, Fault> {
    let json = SmithingJson::deserialize(entry)?;
    Ok(SmithingTrim::default()
        .with_name(json.id.as_deref().unwrap_or("minecraft:smithing_armor_trim"))
        .with_template(json.input.template.resolve(catalog)?)
        .with_base(json.input.base.resolve(catalog)?)
        .with_addition(json.input.addition.resolve(catalog)?)
        .with_station(json.block))
}

#[derive(Deserialize)]
struct MixJson {
    #[serde(rename = "inputId")]
    input: String,
    #[serde(rename = "reagentId")]
    reagent: String,
    #[serde(rename = "outputId")]
    output: String,
}

#[derive(Deserialize)]
struct AuxJson {
    #[serde(rename = "inputMeta")]
    input: i32,
    #[serde(rename = "reagentMeta")]
    reagent: i32,
    #[serde(rename = "outputMeta")]
    output: i32,
}

fn mix(entry: &Value, catalog: &Catalog<'_>) -> Result<ContainerMix, Fault> {
    let json = MixJson::deserialize(entry)?;
    Ok(ContainerMix::default()
        .with_input(catalog.id(&json.input)?)
        .with_reagent(catalog.id(&json.reagent)?)
        .with_output(catalog.id(&json.output)?))
}

fn potion_mix(entry: &Value, catalog: &Catalog<'_>) -> Result<PotionMix, Fault> {
    let (items, aux) = (mix(entry, catalog)?, AuxJson::deserialize(entry)?);
    Ok(PotionMix::default()
        .with_input(items.input)
        .with_input_aux(aux.input)
        .with_reagent(items.reagent)
        .with_reagent_aux(aux.reagent)
        .with_output(items.output)
        .with_output_aux(aux.output))
}
