//! Finds each item of one registry in another.

use std::collections::{HashMap, HashSet};
use std::fmt;

use bedrock_packets::crafting::{CraftingData, IngredientItem};
use bedrock_packets::item::ItemRegistry;
use bedrock_packets::{ItemId, Packet};
use wire_core::Visit;

use super::STAND_INS;

#[derive(Clone)]
pub(super) struct ItemMap {
    /// Only the ids that change. `None` is for an item that the other registry lacks.
    ids: HashMap<ItemId, Option<ItemId>>,
    /// The names of those, by which recipes take them.
    pub(super) lacking: HashSet<String>,
    pub(super) stand_in: ItemId,
}

impl ItemMap {
    /// `None` if every item keeps its id.
    pub(super) fn new(from: &ItemRegistry, to: &ItemRegistry) -> Option<Self> {
        let by_name: HashMap<&str, ItemId> = to.items.iter().map(|item| (&*item.name, item.id)).collect();
        let stand_in = STAND_INS.into_iter().find_map(|name| by_name.get(name).copied());
        let mut map =
            Self { ids: HashMap::new(), lacking: HashSet::new(), stand_in: stand_in.unwrap_or_default() };
        for item in &from.items {
            let found = by_name.get(&*item.name).copied();
            if found != Some(item.id) {
                map.ids.insert(item.id, found);
            }
            if found.is_none() {
                map.lacking.insert(item.name.to_string());
            }
        }
        (!map.ids.is_empty()).then_some(map)
    }

    pub(super) fn get(&self, id: ItemId) -> ItemId {
        self.ids.get(&id).map_or(id, |found| found.unwrap_or(self.stand_in))
    }

    pub(super) fn apply(&self, packet: &mut Packet) {
        match packet {
            Packet::CreativeContent(content) => self.drop_lacking(&mut content.items),
            Packet::CraftingData(recipes) => self.drop_lacking_recipes(recipes),
            _ => {}
        }
        packet.map_item_ids(|id| self.get(id));
    }

    fn drop_lacking_recipes(&self, recipes: &mut CraftingData) {
        self.drop_lacking(&mut recipes.shaped);
        self.drop_lacking(&mut recipes.shapeless);
        self.drop_lacking(&mut recipes.shapeless_keeping_data);
        self.drop_lacking(&mut recipes.shapeless_chemistry);
        self.drop_lacking(&mut recipes.shaped_chemistry);
        self.drop_lacking(&mut recipes.smithing_transforms);
        self.drop_lacking(&mut recipes.smithing_trims);
        self.drop_lacking(&mut recipes.potion_mixes);
        self.drop_lacking(&mut recipes.container_mixes);
        self.drop_lacking(&mut recipes.material_reducers);
    }

    fn drop_lacking<T: Visit>(&self, entries: &mut Vec<T>) {
        entries.retain_mut(|entry| {
            let mut lacks = false;
            entry.visit(&mut |id: &mut ItemId| lacks |= self.ids.get(id) == Some(&None));
            entry.visit(&mut |item: &mut IngredientItem| {
                lacks |= matches!(item, IngredientItem::Name(name) if self.lacking.contains(&**name));
            });
            !lacks
        });
    }
}

impl fmt::Debug for ItemMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ItemMap").field("len", &self.ids.len()).finish_non_exhaustive()
    }
}
