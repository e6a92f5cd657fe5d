//! How many of an item fit in a slot.

use bedrock_packets::item::ItemDefinition;

pub(crate) const FULL_STACK: u16 = 64;

// The game has these built in, so no registry says them. `*` stands for any text, and the first match counts.
const FULL: &str = "*standing_sign *wall_sign chest_boat";
const SINGLE: &str = "*_sword *_hoe *_axe *_pickaxe *_shovel *_spear mace trident bow crossbow shield \
    *_helmet *_chestplate *_leggings *_boots elytra *_armor *_harness saddle *_on_a_stick \
    brush fishing_rod flint_and_steel shears spyglass goat_horn totem_of_undying music_disc_* \
    *_boat *_raft minecart *_minecart *_bucket *_stew *_soup potion *_potion \
    bed bundle *_bundle *_shulker_box *_banner_pattern enchanted_book writable_book \
    medicine glow_stick sparkler photo_item portfolio";
const SIXTEEN: &str = "*_sign *_cushion banner bucket snowball ender_pearl egg blue_egg brown_egg honey_bottle \
    written_book straw_bed ice_bomb board";

pub(crate) fn stack_limit(item: &ItemDefinition) -> u16 {
    stated(item).or_else(|| built_in(&item.name)).unwrap_or(FULL_STACK)
}

/// Each format of item has it in another place.
fn stated(item: &ItemDefinition) -> Option<u16> {
    let components = item.components.view()?.get("components")?.as_compound()?;
    let limit = components
        .get_path(&["item_properties", "max_stack_size"])
        .or_else(|| components.get_path(&["minecraft:max_stack_size", "value"]))
        .or_else(|| components.get("minecraft:max_stack_size"))?;
    limit.as_int().or_else(|| limit.as_byte().map(i32::from))?.try_into().ok()
}

fn built_in(name: &str) -> Option<u16> {
    let name = name.strip_prefix("minecraft:")?;
    let fits = |pattern: &str| match pattern.split_once('*') {
        Some((start, end)) => name.starts_with(start) && name.ends_with(end),
        None => name == pattern,
    };
    [(FULL, FULL_STACK), (SINGLE, 1), (SIXTEEN, 16)]
        .into_iter()
        .find(|(all, _)| all.split(' ').any(fits))
        .map(|(_, limit)| limit)
}
