//! The creative inventory, the recipes and the other optional files, in small folders made here.

use std::fs;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use bedrock_net::{ErrorKind, GameData, JoinOptions, World};
use bedrock_packets::crafting::{IngredientItem, UnlockContext};
use bedrock_packets::item::{CreativeCategory, ItemInstance, ItemStack};
use bedrock_packets::nbt::{Compound, Flavor, TagList};
use bedrock_packets::world::StartGame;
use bedrock_packets::{BlockId, Packet, Version};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::data::{DEEPSLATE, along_y, checkout, gzipped, items, packet_folder};
use crate::spawn::visit;
use crate::support::*;

const CREATIVE: &str = "creative_items.json";
const RECIPES: &str = "recipes.json";
const SHAPES: &str = "voxel_shapes.json";
const TEMPLATE: &str = "minecraft:rib_armor_trim_smithing_template";

fn base64(root: Compound) -> String {
    STANDARD.encode(Flavor::LittleEndian.to_vec(&root.into()).unwrap())
}

fn deepslate(states: Compound) -> String {
    base64(Compound::new().with("name", "minecraft:deepslate").with("states", states))
}

fn json_of(name: &str) -> Value {
    let spear = json!({ "type": "default", "count": 1, "id": "my:spear", "itemId": 300, "auxValue": 2 });
    let planks = json!({ "type": "item_tag", "count": 1, "itemTag": "minecraft:planks" });
    let alias = json!({ "type": "complex_alias", "count": 1, "complexAliasName": "my:spear" });
    let slots = json!({ "template": spear, "base": planks, "addition": spear });
    let block = deepslate(along_y());
    match name {
        CREATIVE => json!({
            "groups": [
                {
                    "name": "rocks", "category": "nature",
                    "icon": { "id": "minecraft:deepslate", "block_state_b64": block },
                },
                { "name": "", "category": "equipment", "icon": { "id": "my:spear" } },
            ],
            "items": [
                { "id": "minecraft:deepslate", "groupId": 0, "block_state_b64": block },
                { "id": "my:spear", "damage": 3, "groupId": 1 },
                { "id": "minecraft:shield", "groupId": 1, "nbt_b64": base64(Compound::new().with("a", true)) },
            ],
        }),
        RECIPES => json!({
            "version": 2168,
            "recipes": [
                {
                    "id": "my:shaped", "type": 1, "input": { "A": spear, "B": planks }, "shape": ["AB ", " BA"],
                    "output": [{ "id": "minecraft:deepslate", "count": 4 }], "block": "crafting_table", "priority": -1,
                    "assumeSymetry": true, "unlockContext": "PLAYER_IN_WATER",
                },
                {
                    "id": "my:smelted", "type": 0, "input": [spear], "output": [{ "id": "my:spear" }],
                    "block": "furnace", "priority": 2,
                },
                { "type": 4, "uuid": "00000000-0000-0000-0000-00000000002a" },
                {
                    "id": "my:dyed", "type": 5, "input": [alias], "output": [{ "id": "my:spear" }],
                    "block": "b", "priority": 0,
                },
                { "type": 8, "input": slots, "output": { "id": "my:spear" }, "block": "smithing_table" },
                { "type": 9, "input": slots, "block": "smithing_table" },
            ],
            "potionMixes": [{
                "inputId": "my:spear", "inputMeta": 1, "reagentId": "minecraft:shield", "reagentMeta": 2,
                "outputId": TEMPLATE, "outputMeta": 3,
            }],
            "containerMixes": [{ "inputId": TEMPLATE, "reagentId": "my:spear", "outputId": "minecraft:shield" }],
        }),
        _ => json!({
            "names": { "my:slab": 0 },
            "shapes": [{
                "cells": { "xSize": 1, "ySize": 2, "zSize": 3, "storage": [200] },
                "xCoordinates": [0, 1], "yCoordinates": [0, 0.5, 1], "zCoordinates": [0, 0.25, 0.5, 1],
            }],
        }),
    }
}

pub fn full_checkout() -> TempDir {
    let folder = checkout();
    let no_entries = || TagList::from_iter(Vec::<Compound>::new());
    let cow = Compound::new().with("type", "my:cow").with("properties", no_entries());
    let all_items = [
        ("minecraft:deepslate", -378, false),
        ("my:spear", 300, true),
        ("minecraft:shield", 301, false),
        (TEMPLATE, 302, false),
    ];
    let binary = [
        ("runtime_item_states.json", items(&all_items)),
        ("entity_properties.nbt", gzipped(Compound::new().with("my:cow", cow))),
        ("jigsaw_structure_data.nbt", gzipped(Compound::new().with("jigsaws", no_entries()))),
    ];
    let text = [CREATIVE, RECIPES, SHAPES].map(|name| (name, json_of(name).to_string().into()));
    for (name, bytes) in binary.into_iter().chain(text) {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    folder
}

#[test]
fn a_checkout_gives_its_creative_inventory() {
    let content = GameData::from_cloudburst(full_checkout()).unwrap().creative_content;
    let deepslate = ItemInstance::new(-378, 1).with_block(DEEPSLATE as u32);
    let groups = Vec::from_iter(content.groups.iter().map(|group| (group.category, &*group.name)));
    assert_eq!(groups, [(CreativeCategory::Nature, "rocks"), (CreativeCategory::Equipment, "")]);
    assert_eq!(Vec::from_iter(content.items.iter().map(|it| (it.id, it.group))), [(1, 0), (2, 1), (3, 1)]);
    assert_eq!([&content.groups[0].icon, &content.items[0].item], [&deepslate; 2]);
    assert_eq!(content.items[1].item, ItemInstance::new(300, 1).with_aux(3));
    // The NBT, and then two empty lists and the shield's tick.
    let shield = [&b"\xff\xff\x01\x0a\0\0\x01\x01\0a\x01\0"[..], &[0; 16]].concat();
    assert_eq!(content.items[2].item.user_data.as_bytes(), shield);
}

#[test]
fn a_checkout_gives_its_recipes() {
    let all = GameData::from_cloudburst(full_checkout()).unwrap().recipes;
    let (shaped, smelted, transform) = (&all.shaped[0], &all.shapeless[0], &all.smithing_transforms[0]);
    let spear = (Some(IngredientItem::Name("my:spear".into())), 2, 1);
    let planks = (Some(IngredientItem::Tag("minecraft:planks".into())), 32767, 1);
    let empty = (None, 32767, 0);
    let slots = Vec::from_iter(shaped.ingredients.iter().map(|it| (it.item.clone(), it.aux, it.count)));
    assert_eq!(slots, [&spear, &planks, &empty, &empty, &planks, &spear].map(Clone::clone));
    assert_eq!((shaped.width, shaped.height, shaped.priority, shaped.assume_symmetry), (3, 2, -1, true));
    assert_eq!(*shaped.results, [ItemInstance::new(-378, 4).with_block(DEEPSLATE as u32)]);
    assert_eq!(shaped.unlock.as_ref().unwrap().context, UnlockContext::PlayerInWater);
    assert_eq!((&*smelted.name, &*smelted.station, smelted.priority), ("my:smelted", "furnace", 2));
    assert_eq!((&*transform.name, &transform.base.item), ("my:smithing_spear", &planks.0));
    assert_eq!((all.multi[0].uuid.as_u128(), all.replaces_all), (42, true));

    let (dyed, trim) = (&all.shapeless_keeping_data[0], &all.smithing_trims[0]);
    assert_eq!([shaped.id, smelted.id, all.multi[0].id, dyed.id, transform.id, trim.id], [1, 2, 3, 4, 5, 6]);
    assert_eq!((&dyed.ingredients[0].item, dyed.ingredients[0].aux), (&spear.0, 32767));
    let (potion, bottle) = (&all.potion_mixes[0], &all.container_mixes[0]);
    assert_eq!([potion.input.0, potion.reagent.0, potion.output.0], [300, 301, 302]);
    assert_eq!([potion.input_aux, potion.reagent_aux, potion.output_aux], [1, 2, 3]);
    assert_eq!([bottle.input.0, bottle.reagent.0, bottle.output.0], [302, 300, 301]);
}

#[test]
fn a_checkout_gives_its_patterns_properties_shapes_and_structures() {
    let data = GameData::from_cloudburst(full_checkout()).unwrap();
    assert_eq!(
        Vec::from_iter(data.trims.patterns.iter().map(|it| (&*it.item, &*it.id))),
        [(TEMPLATE, "rib")]
    );
    let cow = data.actor_properties[0].definition.to_compound().unwrap();
    assert_eq!(cow.to_string(), r#"{type: "my:cow", properties: []}"#);
    assert_eq!(data.jigsaw_structures.data.to_compound().unwrap().to_string(), "{jigsaws: []}");
    let slab = &data.voxel_shapes.shapes[0];
    assert_eq!((slab.x_size, slab.y_size, slab.z_size, &*slab.cells), (1, 2, 3, &[200][..]));
    assert_eq!([&slab.x_coordinates, &slab.y_coordinates, &slab.z_coordinates].map(Vec::len), [2, 3, 4]);
    assert_eq!(data.voxel_shapes.names, [("my:slab".into(), 0)]);
}

#[test]
fn an_item_is_found_by_its_name() {
    // With no creative inventory, a block has its first state.
    for folder in [checkout(), full_checkout()] {
        let data = GameData::from_cloudburst(folder).unwrap();
        let deepslate = ItemStack::new(-378, 1).with_block(BlockId(DEEPSLATE as u32));
        assert_eq!(data.item("minecraft:deepslate"), Some(deepslate));
        assert_eq!(data.item("my:spear"), Some(ItemStack::new(300, 1)));
        assert_eq!(data.item("my:sword"), None);
    }
    assert_eq!(GameData::built_in().item("minecraft:air"), Some(ItemStack::default()));
}

#[test]
fn the_built_in_creative_inventory_has_each_block_but_air() {
    let data = GameData::built_in();
    let entries = data.creative_content.items.iter().map(|entry| {
        (entry.id, entry.group, entry.item.id.0, &data.blocks.state(entry.item.block).unwrap().name[10..])
    });
    let expected = [(1, 0, 1, "stone"), (2, 0, 2, "grass_block"), (3, 0, 3, "dirt"), (4, 0, 7, "bedrock")];
    assert_eq!((Vec::from_iter(entries), data.creative_content.groups.len()), (expected.to_vec(), 1));
}

#[test]
fn a_wrong_entry_is_named() {
    let (creative, shaped) = ("items[0], minecraft:deepslate", "recipes[0], my:shaped");
    for (name, pointer, value, place, cause) in [
        (CREATIVE, "/items/1/id", json!("a"), "items[1], a", "runtime_item_states.json lacks a"),
        (CREATIVE, "/items/0/groupId", json!(2), creative, "its `groupId` is 2, and there are only 2"),
        (CREATIVE, "/items/0/groupId", json!(-1), creative, "invalid value: integer `-1`"),
        (CREATIVE, "/items/1/damage", json!(40_000), "items[1], my:spear", "the `damage` 40000 is outside"),
        (CREATIVE, "/items/0/block_state_b64", json!("?"), creative, "`block_state_b64` isn't base64"),
        (CREATIVE, "/items/0/block_state_b64", json!("CgAA"), creative, "`block_state_b64` isn't NBT"),
        (CREATIVE, "/items/0/block_state_b64", json!("CgAAAA=="), creative, "`block_state_b64` lacks `name`"),
        (
            CREATIVE,
            "/items/0/block_state_b64",
            json!(deepslate(Compound::new())),
            creative,
            "block_palette.nbt lacks",
        ),
        (CREATIVE, "/groups/1/category", json!("toys"), "groups[1]", "unknown variant `toys`"),
        (RECIPES, "/recipes/0/type", json!(3), shaped, "its `type` is 3"),
        (RECIPES, "/recipes/0/shape", json!(["AB", "A"]), shaped, "its `shape` isn't a rectangle"),
        (RECIPES, "/recipes/0/shape", json!([]), shaped, "its `shape` isn't a rectangle"),
        (RECIPES, "/recipes/0/shape", json!(["C"]), shaped, "its `input` lacks the letter C"),
        (RECIPES, "/recipes/0/input/A/id", json!("a"), shaped, "runtime_item_states.json lacks a"),
        (RECIPES, "/recipes/0/input/B/type", json!("a"), shaped, "unknown variant `a`"),
        (
            RECIPES,
            "/recipes/0/output/0/count",
            json!(0),
            shaped,
            "output[0], minecraft:deepslate: the `count` 0",
        ),
        (RECIPES, "/recipes/2/uuid", json!("a"), "recipes[2]", "its `uuid` is malformed"),
        (RECIPES, "/recipes/4/output", json!(null), "recipes[4]", "it has no `output`"),
        (RECIPES, "/recipes/5", json!(7), "recipes[5]", "it has no number `type`"),
        (
            RECIPES,
            "/potionMixes/0/outputId",
            json!("a"),
            "potionMixes[0]",
            "runtime_item_states.json lacks a",
        ),
        (SHAPES, "/shapes/0/cells", json!({}), "shapes[0]", "missing field `xSize`"),
    ] {
        let (folder, mut file) = (full_checkout(), json_of(name));
        *file.pointer_mut(pointer).unwrap() = value;
        fs::write(folder.path().join(name), file.to_string()).unwrap();
        assert_fails(
            GameData::from_cloudburst(folder),
            ErrorKind::File,
            &format!("{name}: {place}: {cause}"),
        );
    }
}

#[test]
fn an_optional_file_may_be_missing_but_not_damaged() {
    let odd_nbt = || gzipped(Compound::new().with("a", 1));
    for (name, odd, cause) in [
        (CREATIVE, b"{}".to_vec(), "missing field `groups`"),
        (RECIPES, b"{}".to_vec(), "missing field `recipes`"),
        (SHAPES, br#"{"names": {"a": 0}, "shapes": []}"#.to_vec(), "a is shape 0, and there are only 0"),
        ("entity_properties.nbt", odd_nbt(), "a lacks `type` or `properties`"),
        ("jigsaw_structure_data.nbt", odd_nbt(), "it has no list `jigsaws`"),
    ] {
        let folder = full_checkout();
        let path = folder.path().join(name);
        let whole = fs::read(&path).unwrap();
        for (bytes, cause) in [(&whole[..whole.len() - 1], ""), (b"", ""), (&odd, cause)] {
            fs::write(&path, bytes).unwrap();
            assert_fails(GameData::from_cloudburst(&folder), ErrorKind::File, &format!("{name}: {cause}"));
        }
        fs::remove_file(&path).unwrap();
        assert_eq!(GameData::from_cloudburst(&folder).unwrap().items.items.len(), 4);
    }
}

#[test]
fn a_folder_of_packets_gives_its_recipes_trims_and_properties() {
    let folder = packet_folder();
    let files: [(_, &[u8]); 4] = [
        ("crafting_data.bin", b"\x34\0\0\0\0\0\0\0\0\0\x01\x02\x04\x06\0\x01"),
        ("trim_data.bin", b"\xae\x02\x01\x01t\x01p\0"),
        ("sync_actor_property.bin", b"\xa5\x01\x0a\0\x08\x04type\x03cow\0"),
        ("sync_actor_property_2.bin", b"\xa5\x01\x0a\0\x08\x04type\x03pig\0"),
    ];
    files.iter().for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
    let data = GameData::from_packets(&folder, Version::V2168).unwrap();
    assert_eq!((data.recipes.container_mixes[0].output.0, &*data.trims.patterns[0].id), (3, "p"));
    assert!(data.gaps(Version::V2168).join("\n").contains("no recipes"), "a brew alone crafts nothing");
    let properties = data.actor_properties.iter().map(|packet| packet.definition.as_bytes());
    assert_eq!(Vec::from_iter(properties), [&files[2].1[2..], &files[3].1[2..]]);

    fs::write(folder.path().join("sync_actor_property_3.bin"), b"\xa5\x01\x0a").unwrap();
    let cause = "sync_actor_property_3.bin: not SyncActorProperty at 2168";
    assert_fails(GameData::from_packets(folder, Version::V2168), ErrorKind::File, cause);
}

/// Joins at every version, and checks that the data arrives whole, in order and within the game's bounds.
pub async fn assert_every_version_gets(data: GameData) {
    let (mut host, world) = (Host::new(anyone()).await, World::new(data));
    for &version in Version::ALL {
        let (server, client, _) = host.join(bob().with_version(version)).await;
        let codec = *server.codec();
        let (seen, _) = visit((server, client), &StartGame::default(), &world, JoinOptions::default()).await;
        seen.iter().for_each(|packet| codec.check(packet).unwrap());
        let mut names = Vec::from_iter(seen.iter().map(Packet::name));
        names.dedup();
        let expected = "StartGame SyncActorProperty ItemRegistry BiomeDefinitionList AvailableActorIdentifiers \
            CreativeContent CraftingData TrimData ChunkRadiusUpdated";
        assert!(names.join(" ").contains(expected), "{names:?}");
        let data = world.data();
        assert!(every!(CreativeContent in seen) == [&data.creative_content]);
        assert!(**every!(CraftingData in seen)[0] == data.recipes);
        assert_eq!(every!(TrimData in seen), [&data.trims]);
        assert_eq!(every!(SyncActorProperty in seen), Vec::from_iter(&data.actor_properties));
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn every_version_gets_all_of_a_checkout() {
    assert_every_version_gets(GameData::from_cloudburst(full_checkout()).unwrap()).await;
}
