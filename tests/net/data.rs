//! Game data: the built-in set, small checkouts made here, and a real one beside the official server's packets.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use bedrock_net::{ErrorKind, GameData, flat_chunk};
use bedrock_packets::biome::Biome;
use bedrock_packets::chunk::{Column, Layout, block_hash};
use bedrock_packets::item::ItemVersion;
use bedrock_packets::nbt::{Compound, Flavor, TagList};
use bedrock_packets::{BlockId, ChunkPos, Color, Version};
use flate2::Compression;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::assert_fails;

/// The game's ids of deepslate along y, and of air.
pub const DEEPSLATE: i32 = 994_207_970;
const AIR: i32 = -604_749_536;

pub fn gzipped(root: Compound) -> Vec<u8> {
    let mut file = flate2::write::GzEncoder::new(Vec::new(), Compression::fast());
    file.write_all(&Flavor::BigEndian.to_vec(&root.into()).unwrap()).unwrap();
    file.finish().unwrap()
}

pub fn along_y() -> Compound {
    Compound::new().with("pillar_axis", "y")
}

pub fn palette(blocks: &[(&str, Compound, i32)]) -> Vec<u8> {
    let entry = |(name, states, id): &(&str, Compound, i32)| {
        Compound::new().with("name", *name).with("states", states.clone()).with("network_id", *id)
    };
    gzipped(Compound::new().with("blocks", TagList::from_iter(blocks.iter().map(entry))))
}

pub fn items(items: &[(&str, i32, bool)]) -> Vec<u8> {
    let item = |(name, id, based): &(_, _, _)| json!({ "name": name, "id": id, "version": 1, "componentBased": based });
    serde_json::to_vec_pretty(&Value::from_iter(items.iter().map(item))).unwrap()
}

fn named(name: &str) -> Vec<u8> {
    gzipped(Compound::new().with(name, Compound::new().with("x", 1)))
}

pub fn checkout() -> TempDir {
    let biome = json!({
        "id": null, "temperature": 0.5, "downfall": 0.25, "foliageSnow": 0, "depth": -1, "scale": 2, "rain": true,
        "mapWaterColor": { "a": 1, "r": 2, "g": 3, "b": 4 }, "tags": ["wet", "my:sea"], "chunkGenData": null,
    });
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in [
        ("runtime_item_states.json", items(&[("minecraft:deepslate", -378, false), ("my:spear", 300, true)])),
        ("item_components.nbt", named("my:spear")),
        ("block_palette.nbt", palette(&[("minecraft:deepslate", along_y(), DEEPSLATE)])),
        ("data_driven_blocks.nbt", named("minecraft:deepslate")),
        ("stripped_biome_definitions.json", json!({ "my:sea": biome }).to_string().into()),
        ("entity_identifiers.dat", b"\x0a\0\x09\x06idlist\x0a\x02\x08\x02id\x01a\0\0".to_vec()),
    ] {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    folder
}

pub fn packet_folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let files: [(_, &[u8]); 3] = [
        ("item_registry.bin", b"\xa2\x01\x01\x01a\x07\0\0\x04\x0a\0\0"),
        ("biome_definition_list.bin", b"\x7a\0\x01\x01b"),
        ("available_actor_identifiers.bin", b"\x77\x0a\0\0"),
    ];
    files.iter().for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
    folder
}

#[test]
fn the_built_in_set_has_the_flat_worlds_blocks_and_says_what_it_lacks() {
    let (data, chunk) = (GameData::built_in(), flat_chunk(ChunkPos::new(3, -4)));
    let column =
        Column::decode(&chunk.payload, chunk.sub_chunk_count, Layout::overworld(BlockId(AIR as u32)))
            .unwrap();
    let name = |y| &data.blocks.state(column.block([5, y, 5]).unwrap()).unwrap().name[10..];
    assert_eq!(
        [-64, -63, 62, 63, 64, 319].map(name),
        ["bedrock", "stone", "dirt", "grass_block", "air", "air"]
    );
    assert_eq!((chunk.position, chunk.sub_chunk_count), (ChunkPos::new(3, -4), 24));

    let gaps = data.gaps(Version::V2225).join("\n");
    assert!(
        ["items", "biomes", "actors", "StartGame", "voxel", "recipes", "trims", "properties"]
            .iter()
            .all(|word| gaps.contains(word)),
        "{gaps}"
    );
    let gaps = data.gaps(Version::V2169).join("\n");
    assert!(!["StartGame", "voxel", "creative"].iter().any(|word| gaps.contains(word)), "{gaps}");
    assert!(GameData::default().gaps(Version::V2169).contains(&"the creative inventory is empty".into()));
}

#[test]
fn a_checkout_gives_its_registries_and_its_block_states() {
    let mut data = GameData::from_cloudburst(checkout()).unwrap();
    let spear = &data.items.items[1];
    assert_eq!(
        (&*spear.name, spear.id.0, spear.is_component_based, spear.version),
        ("my:spear", 300, true, ItemVersion::DataDriven)
    );
    assert_eq!(
        [spear.components.as_bytes(), data.block_definitions[0].definition.as_bytes()],
        [b"\x0a\0\x03\x01x\x02\0"; 2]
    );
    assert_eq!(data.actors.identifiers.to_compound().unwrap().to_string(), r#"{idlist: [{id: "a"}]}"#);
    let sea = Biome::default()
        .with_temperature(0.5)
        .with_downfall(0.25)
        .with_depth(-1.0)
        .with_scale(2.0)
        .with_has_rain(true);
    assert_eq!(
        data.biomes.biomes,
        [(1, sea.with_map_water_color(Color::from_argb(1, 2, 3, 4)).with_tags(vec![0, 1]))]
    );
    assert_eq!(data.biomes.strings, ["wet", "my:sea"]);

    let deepslate = BlockId(DEEPSLATE as u32);
    assert_eq!(data.blocks.id("minecraft:deepslate", &along_y()), Some(deepslate));
    assert_eq!(data.blocks.id("minecraft:deepslate", &Compound::new().with("pillar_axis", "x")), None);
    assert_eq!(data.blocks.state(deepslate).unwrap().states, along_y());
    assert_eq!(data.blocks.insert("minecraft:deepslate", along_y()).unwrap(), deepslate);
    assert_eq!(data.blocks.states_of("minecraft:deepslate").count(), 1);
    // The game gives this block one id, whatever its states.
    data.blocks.insert("minecraft:unknown", Compound::new()).unwrap();
    assert_fails(data.blocks.insert("minecraft:unknown", along_y()), ErrorKind::Setting, "has the hash of");
    assert_eq!(data.blocks.id("minecraft:unknown", &along_y()), None);
}

#[test]
fn a_palette_may_have_three_times_the_states_of_game_1_26_60() {
    let state = |number: i32| {
        let states = along_y().with("number", number).with("a", 1).with("b", 2).with("c", 3);
        let id = block_hash("minecraft:deepslate", &states).unwrap().0 as i32;
        (id, ("minecraft:deepslate", states, id))
    };
    let blocks = Vec::from_iter(BTreeMap::from_iter((0..72_000).map(state)).into_values());
    let folder = checkout();
    fs::write(folder.path().join("block_palette.nbt"), palette(&blocks)).unwrap();
    assert_eq!(GameData::from_cloudburst(folder).unwrap().blocks.iter().len(), blocks.len());
}

#[test]
fn json_reads_as_windows_saves_it() {
    let folder = checkout();
    let (path, clean) =
        (folder.path().join("runtime_item_states.json"), GameData::from_cloudburst(&folder).unwrap());
    let text = format!("\u{feff}{}", fs::read_to_string(&path).unwrap().replace('\n', "\r\n"));
    for bytes in [text.encode_utf16().flat_map(u16::to_le_bytes).collect(), text.into_bytes()] {
        fs::write(&path, bytes).unwrap();
        assert_eq!(GameData::from_cloudburst(&folder).unwrap().items, clean.items);
    }
}

/// Removes or damages each file of a folder in turn.
fn assert_each_file_is_named(make: fn() -> TempDir, load: fn(&Path) -> bedrock_net::Result<GameData>) {
    let sample = make();
    for name in fs::read_dir(&sample).unwrap().map(|entry| entry.unwrap().file_name()) {
        let folder = make();
        let path = folder.path().join(&name);
        let whole = fs::read(&path).unwrap();
        for damaged in [&whole[..whole.len() - 1], b"", b"version https://git-lfs.github.com/spec/v1\n"] {
            fs::write(&path, damaged).unwrap();
            assert_fails(load(folder.path()), ErrorKind::File, &format!("{}: ", path.display()));
        }
        fs::remove_file(&path).unwrap();
        if name == "data_driven_blocks.nbt" {
            assert!(load(folder.path()).unwrap().block_definitions.is_empty());
        } else {
            assert_fails(load(folder.path()), ErrorKind::File, &format!("{}: ", path.display()));
        }
    }
}

#[test]
fn a_missing_or_damaged_file_is_named() {
    assert_each_file_is_named(checkout, |folder| GameData::from_cloudburst(folder));
    assert_each_file_is_named(packet_folder, |folder| GameData::from_packets(folder, Version::V2168));
}

#[test]
fn a_file_that_does_not_match_the_others_is_named() {
    let (deepslate, air) =
        (("minecraft:deepslate", along_y(), DEEPSLATE), ("minecraft:air", Compound::new(), AIR));
    for (name, bytes, cause) in [
        ("item_components.nbt", named("my:other"), "it lacks my:spear of runtime_item_states.json"),
        (
            "item_components.nbt",
            gzipped(Compound::new().with("my:spear", Compound::new()).with("b", 1)),
            "runtime_item_states.json lacks its b",
        ),
        ("block_palette.nbt", palette(&[]), "it lacks minecraft:deepslate of runtime_item_states.json"),
        ("block_palette.nbt", palette(&[deepslate, air]), "runtime_item_states.json lacks its minecraft:air"),
        (
            "block_palette.nbt",
            palette(&[("minecraft:deepslate", along_y(), 5)]),
            "block 0, minecraft:deepslate, has the `network_id` 5",
        ),
        ("block_palette.nbt", named("blocks"), "it has no list `blocks`"),
        ("data_driven_blocks.nbt", named("minecraft:new"), "block_palette.nbt lacks its minecraft:new"),
        (
            "runtime_item_states.json",
            items(&[("a", 1, false), ("b", 1, false)]),
            "the name or the id of b (1) is there twice",
        ),
        (
            "runtime_item_states.json",
            items(&[("a", 70_000, false)]),
            "invalid value: integer `70000`, expected i16 at line",
        ),
        ("entity_identifiers.dat", b"\x0a\0\0".to_vec(), "it has no list `idlist`"),
    ] {
        let folder = checkout();
        fs::write(folder.path().join(name), bytes).unwrap();
        assert_fails(GameData::from_cloudburst(folder), ErrorKind::File, &format!("{name}: {cause}"));
    }
}

#[test]
fn a_folder_of_packets_gives_its_registries() {
    let folder = packet_folder();
    let data = GameData::from_packets(&folder, Version::V2168).unwrap();
    assert_eq!(
        (&*data.items.items[0].name, data.items.items[0].id.0, &*data.biomes.strings[0]),
        ("a", 7, "b")
    );
    assert!(data.blocks.state(BlockId(AIR as u32)).is_some());
    fs::copy(folder.path().join("item_registry.bin"), folder.path().join("voxel_shapes.bin")).unwrap();
    assert_fails(
        GameData::from_packets(folder, Version::V2168),
        ErrorKind::File,
        "voxel_shapes.bin: not VoxelShapes at 2168",
    );
}

pub fn corpus(name: &str) -> PathBuf {
    Path::new(&std::env::var_os("BEDROCK_CORPUS").expect("BEDROCK_CORPUS must name the corpus folder"))
        .join(name)
}

/// Each biome by its name, with its tags spelled out.
fn biomes(data: &GameData) -> BTreeMap<&str, (Biome, Vec<&str>)> {
    let text = |index: &u16| &*data.biomes.strings[*index as usize];
    let biomes = data.biomes.biomes.iter();
    biomes
        .map(|(name, biome)| {
            (text(name), (biome.clone().with_tags([]), biome.tags.iter().flatten().map(text).collect()))
        })
        .collect()
}

#[test]
#[ignore = "needs BEDROCK_CORPUS"]
fn cloudbursts_registries_are_those_of_the_official_server() {
    let ours = GameData::from_cloudburst(corpus("cloudburst-1.26.40")).unwrap();
    let official = GameData::from_packets(corpus("captures"), Version::V2168).unwrap();
    let items = |data: &GameData| {
        BTreeMap::from_iter(data.items.items.iter().map(|item| (item.name.to_string(), item.clone())))
    };
    assert_eq!((ours.items.items.len(), ours.biomes.biomes.len()), (1976, 88));
    assert!(items(&ours) == items(&official));
    assert_eq!(biomes(&ours), biomes(&official));
    let actors = |data: &GameData| {
        let root = data.actors.identifiers.to_compound().unwrap();
        BTreeSet::from_iter(root.get_list("idlist").unwrap().iter().map(ToString::to_string))
    };
    assert_eq!((actors(&ours).len(), actors(&ours)), (136, actors(&official)));

    let built_in = GameData::built_in();
    assert!(built_in.items.items.iter().all(|item| official.items.items.contains(item)));
    assert!(built_in.blocks.iter().all(|state| ours.blocks.state(state.id) == Some(state)));
    assert_eq!(biomes(&built_in)["minecraft:plains"].0, biomes(&official)["minecraft:plains"].0);

    assert_eq!(
        official.gaps(Version::V2169),
        ["the actors' properties, such as a cow's variant, are missing"]
    );
    assert_eq!(ours.gaps(Version::V2168), ["the materials of armour trims are missing"]);
    assert!(ours.gaps(Version::V2225)[0].contains("those of game 1.26.40"));
}

#[test]
#[ignore = "needs BEDROCK_CORPUS"]
fn every_block_state_has_the_hash_in_cloudbursts_file() {
    let (folder, mut bytes) = (corpus("cloudburst-1.26.40"), Vec::new());
    flate2::read::GzDecoder::new(fs::File::open(folder.join("block_palette.nbt")).unwrap())
        .read_to_end(&mut bytes)
        .unwrap();
    let palette = Flavor::BigEndian.decode(&bytes).unwrap().into_compound().unwrap();
    let (entries, blocks) =
        (palette.get_list("blocks").unwrap(), GameData::from_cloudburst(folder).unwrap().blocks);
    assert_eq!((entries.len(), blocks.iter().len()), (17_499, 17_499));
    for entry in entries.iter().map(|entry| entry.as_compound().unwrap()) {
        let (name, states) = (entry.get_str("name").unwrap(), entry.get_compound("states").unwrap());
        let id = BlockId(entry.get_int("network_id").unwrap() as u32);
        let state = blocks.state(id).unwrap();
        assert_eq!((blocks.id(name, states), &*state.name, &state.states), (Some(id), name, states));
    }
}
