//! The items, their components, and the trims that their names tell of.

use std::collections::{BTreeMap, HashSet};

use bedrock_packets::item::{ItemDefinition, ItemRegistry, ItemVersion, TrimData, TrimPattern};
use bedrock_packets::nbt::{Compound, RawNbt, Tag};
use serde::Deserialize;

use super::{Fault, ITEMS, mismatch};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct ItemJson {
    name: String,
    id: i16,
    version: i32,
    component_based: bool,
}

pub(super) fn registry(entries: Vec<ItemJson>) -> Result<ItemRegistry, Fault> {
    let (mut names, mut ids) = (HashSet::new(), HashSet::new());
    if let Some(item) = entries.iter().find(|item| !names.insert(&item.name) || !ids.insert(item.id)) {
        return Err(format!("the name or the id of {} ({}) is there twice", item.name, item.id).into());
    }
    let definitions = entries.into_iter().map(|item| {
        let version = match item.version {
            0 => ItemVersion::Legacy,
            1 => ItemVersion::DataDriven,
            2 => ItemVersion::None,
            other => ItemVersion::Other(other),
        };
        let definition = ItemDefinition::default().with_name(item.name).with_id(item.id);
        definition.with_version(version).with_is_component_based(item.component_based)
    });
    Ok(ItemRegistry::default().with_items(definitions.collect::<Vec<_>>()))
}

pub(super) fn add_components(registry: &mut ItemRegistry, file: &Compound) -> Result<(), Fault> {
    let mut components: BTreeMap<&str, &Tag> = file.iter().map(|(name, tag)| (&**name, tag)).collect();
    for item in &mut registry.items {
        match components.remove(&*item.name) {
            Some(Tag::Compound(compound)) => item.components = RawNbt::try_from(compound)?,
            Some(_) => return Err(format!("{} isn't a compound", item.name).into()),
            None if item.is_component_based => {
                return Err(mismatch(&format!("it lacks {} of {ITEMS}", item.name)));
            }
            None => {}
        }
    }
    components.keys().next().map_or(Ok(()), |name| Err(mismatch(&format!("{ITEMS} lacks its {name}"))))
}

/// No file has the trims. Each pattern is named in its template's name, but nothing tells the materials.
pub(super) fn trims(registry: &ItemRegistry) -> TrimData {
    let pattern = |item: &ItemDefinition| {
        let id = item.name.strip_prefix("minecraft:")?.strip_suffix("_armor_trim_smithing_template")?;
        Some(TrimPattern::default().with_item(item.name.clone()).with_id(id))
    };
    TrimData::default().with_patterns(registry.items.iter().filter_map(pattern).collect::<Vec<_>>())
}
