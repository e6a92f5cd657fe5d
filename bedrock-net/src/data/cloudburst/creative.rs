//! The creative inventory.

use bedrock_packets::item::{CreativeCategory, CreativeContent, CreativeGroup, CreativeItem};
use serde::Deserialize;
use serde_json::Value;

use super::{Catalog, Fault, each};

#[derive(Deserialize)]
pub(super) struct CreativeJson {
    groups: Vec<Value>,
    items: Vec<Value>,
}

#[derive(Deserialize)]
struct GroupJson {
    name: String,
    category: CategoryJson,
    icon: Value,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum CategoryJson {
    Construction,
    Nature,
    Equipment,
    Items,
    ItemCommandOnly,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct MemberJson {
    group_id: u32,
}

pub(super) fn content(file: &CreativeJson, catalog: &Catalog<'_>) -> Result<CreativeContent, Fault> {
    let groups = each("groups", &file.groups, |entry| group(GroupJson::deserialize(entry)?, catalog))?;
    // The file has no ids. The official server counts from 1, in this order.
    let mut id = 0;
    let items = each("items", &file.items, |entry| {
        let group = MemberJson::deserialize(entry)?.group_id;
        if usize::try_from(group)? >= groups.len() {
            return Err(format!("its `groupId` is {group}, and there are only {}", groups.len()).into());
        }
        id += 1;
        Ok(CreativeItem::default().with_id(id).with_item(catalog.creative_item(entry)?).with_group(group))
    })?;
    Ok(CreativeContent::default().with_groups(groups).with_items(items))
}

fn group(json: GroupJson, catalog: &Catalog<'_>) -> Result<CreativeGroup, Fault> {
    let category = match json.category {
        CategoryJson::Construction => CreativeCategory::Construction,
        CategoryJson::Nature => CreativeCategory::Nature,
        CategoryJson::Equipment => CreativeCategory::Equipment,
        CategoryJson::Items => CreativeCategory::Items,
        CategoryJson::ItemCommandOnly => CreativeCategory::CommandOnly,
    };
    let icon = catalog.creative_item(&json.icon)?;
    Ok(CreativeGroup::default().with_category(category).with_name(json.name).with_icon(icon))
}
