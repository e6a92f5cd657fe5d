//! The official server's columns, and a whole game's block states.

use std::collections::BTreeMap;
use std::fs;
use std::sync::{Arc, LazyLock};

use bedrock_net::bot::Sight;
use bedrock_net::{ErrorKind, GameData, flat_column};
use bedrock_packets::block::UpdateBlock;
use bedrock_packets::item::{ItemDefinition, ItemRegistry};
use bedrock_packets::nbt::{Compound, Tag, TagList};
use bedrock_packets::terrain::{
    CacheBlob, ClientCacheMissResponse, LevelChunk, SubChunk, SubChunkEntry, SubChunkOffset, SubChunkPos,
};
use bedrock_packets::world::{CustomBlock, StartGame};
use bedrock_packets::{BlockId, ChunkPos, Version};
use serde_json::{Value, json};

use super::Fed;
use super::terrain::custom_block;
use crate::data::corpus;
use crate::support::*;

static DATA: LazyLock<Arc<GameData>> =
    LazyLock::new(|| GameData::from_cloudburst(corpus("cloudburst-1.26.40")).unwrap().into());

fn lines(file: &str) -> Vec<Value> {
    let text = fs::read_to_string(corpus("chunks").join(file)).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn bytes(file: &Value) -> Vec<u8> {
    fs::read(corpus("chunks").join(file.as_str().unwrap())).unwrap()
}

fn answer(y: i64, entry: SubChunkEntry) -> SubChunk {
    let entry = entry.with_offset(SubChunkOffset { x: 0, y: y as i8, z: 0 });
    SubChunk::default().with_center(SubChunkPos { x: -9, y: 0, z: -1 }).with_entries([entry])
}

/// How many blocks of each name and states a sub-chunk of the column -9, -1 has.
fn census(bot: &Fed, y: i64) -> BTreeMap<String, u64> {
    let mut counts = BTreeMap::new();
    for cell in 0..4096 {
        let block = bot
            .0
            .terrain()
            .block([-144 + cell % 16, y as i32 * 16 + cell / 256, -16 + cell / 16 % 16])
            .unwrap();
        let states = block.states.iter().map(|(key, value)| match value {
            Tag::Byte(flag) => (key.to_string(), json!(flag)),
            Tag::Int(number) => (key.to_string(), json!(number)),
            word => (key.to_string(), json!(word.as_str().unwrap())),
        });
        *counts.entry(format!("{} {:?}", block.name, BTreeMap::from_iter(states))).or_default() += 1;
    }
    counts
}

#[test]
#[ignore = "needs BEDROCK_CORPUS"]
fn the_official_servers_column_reads_to_its_known_counts_with_and_without_the_cache() {
    let index = lines("index.jsonl");
    let files = |kind: &'static str| {
        index.iter().filter(move |it| {
            it["game_version"] == "1.21.60" && it["block_ids"] == "hash" && it["kind"] == kind
        })
    };
    let biomes = bytes(&files("level_chunk_biomes").next().unwrap()["file"]);
    for is_cached in [false, true] {
        let mut bot = Fed::start(Sight::new(DATA.clone()), StartGame::default());
        bot.feed(
            LevelChunk::default().with_position([-9, -1]).with_request_limit(8).with_payload(biomes.clone()),
        );
        for file in files("sub_chunk") {
            let (y, payload) = (file["y"].as_i64().unwrap(), bytes(&file["file"]));
            if is_cached {
                let id = bedrock_packets::chunk::blob_id(&payload);
                bot.feed(answer(y, SubChunkEntry::default().with_blob_id(id)).with_cache_enabled(true));
                bot.feed(
                    ClientCacheMissResponse::default()
                        .with_blobs([CacheBlob::default().with_id(id).with_payload(payload)]),
                );
            } else {
                bot.feed(answer(y, SubChunkEntry::default().with_payload(payload)));
            }
        }
        assert!(bot.0.terrain().column(ChunkPos::new(-9, -1)).is_some());

        let expected = lines("expected-1.21.60.jsonl");
        assert_eq!(expected.len(), 8);
        for line in expected {
            let y = files("sub_chunk").find(|file| file["file"] == line["hash_file"]).unwrap()["y"]
                .as_i64()
                .unwrap();
            let counts = line["layer0"].as_array().unwrap().iter().map(|block| {
                let states = BTreeMap::from_iter(block["states"].as_object().unwrap().clone());
                (format!("{} {states:?}", block["name"].as_str().unwrap()), block["count"].as_u64().unwrap())
            });
            assert_eq!(census(&bot, y), counts.collect(), "{y}");
        }
    }
}

#[test]
#[ignore = "needs BEDROCK_CORPUS"]
fn the_official_servers_blobs_are_taken_under_its_own_ids() {
    let (index, mut taken) = (lines("index.jsonl"), 0);
    for file in index.iter().filter(|it| it["kind"] == "sub_chunk_blob" && it["block_ids"] == "hash") {
        let name = file["file"].as_str().unwrap();
        let id: u64 = name.trim_end_matches(".bin").rsplit('_').next().unwrap().parse().unwrap();
        let mut bot = Fed::start(Sight::new(DATA.clone()), StartGame::default());
        bot.feed(LevelChunk::default().with_position([-9, -1]).with_request_limit(0));
        bot.feed(answer(-4, SubChunkEntry::default().with_blob_id(id)).with_cache_enabled(true));
        let blob = CacheBlob::default().with_id(id).with_payload(bytes(&file["file"]));
        bot.feed(ClientCacheMissResponse::default().with_blobs([blob]));
        taken += usize::from(bot.0.terrain().column(ChunkPos::new(-9, -1)).is_some());
        assert!(bot.0.terrain().block_id([-144, -64, -16]).is_some(), "{name}");
    }
    assert!(taken > 10, "{taken}");
}

/// A bot in a world of block indexes, which has been sent this registry.
fn among_indexes(blocks: Vec<CustomBlock>, change: impl FnOnce(&mut ItemRegistry)) -> Fed {
    let start = StartGame::default().with_block_ids_are_hashes(false).with_custom_blocks(blocks);
    let (mut bot, official) = (Fed::start(Sight::new(DATA.clone()), start), corpus("captures"));
    let mut registry = GameData::from_packets(official, Version::V2168).unwrap().items;
    change(&mut registry);
    bot.feed(registry);
    bot
}

#[test]
#[ignore = "needs BEDROCK_CORPUS"]
fn indexes_are_named_also_when_a_servers_own_blocks_move_them() {
    let lamp =
        custom_block("pack:lamp", &[], &[("pack:a", [0, 1].into()), ("pack:b", TagList::from(["x", "y"]))]);
    let mut states = DATA.blocks.clone();
    let lamps = [(0, "x"), (1, "x"), (0, "y"), (1, "y")].map(|(a, b)| {
        states.insert("pack:lamp", Compound::new().with("pack:a", a).with("pack:b", b)).unwrap()
    });
    let mut column = flat_column();
    (0..).zip(lamps).for_each(|(x, lamp)| column.set_block([x, 64, 0], lamp).unwrap());
    let mut sent = column.clone();
    sent.map_block_ids(|hash| BlockId(states.index_of(hash).unwrap()));

    let mut bot = among_indexes(vec![lamp], |_| {});
    bot.feed(LevelChunk::of(&sent).unwrap());
    let seen = bot.0.terrain().column(ChunkPos::new(0, 0)).unwrap();
    assert!(seen.to_payload().unwrap() == column.to_payload().unwrap() && seen.layout() == column.layout());

    let beyond = UpdateBlock::default().with_position([0, 63, 0]).with_block(17_503);
    assert_fails(bot.try_feed(beyond).1, ErrorKind::Setting, "has no block with the index 17503");
    assert_eq!(bot.name([0, 63, 0]), Some("unknown"));
}

#[test]
#[ignore = "needs BEDROCK_CORPUS"]
fn the_indexes_of_another_game_are_refused() {
    let new = ItemDefinition::default().with_name("minecraft:poplar_beam").with_id(-9000);
    let cases = [
        (
            among_indexes(vec![], |it| it.items.push(new)),
            "older game, since it lacks \"minecraft:poplar_beam\"",
        ),
        (
            among_indexes(vec![], |it| it.items.retain(|it| it.name != "minecraft:tuff")),
            "the server lacks minecraft:tuff",
        ),
        (
            among_indexes(vec![custom_block("pack:odd", &["new"], &[])], |_| {}),
            "its trait \"minecraft:placement_direction\" is unknown",
        ),
    ];
    for (mut bot, cause) in cases {
        assert_fails(bot.try_feed(LevelChunk::default()).1, ErrorKind::Setting, cause);
        assert_eq!(bot.0.terrain().columns().count(), 0);
    }
}

/// From game 1.26.50 fences have states, and no other packet tells of that.
#[test]
#[ignore = "needs BEDROCK_CORPUS"]
fn the_indexes_of_a_game_with_other_states_are_refused() {
    let mut newer = DATA.blocks.clone();
    for fence in DATA.blocks.iter().filter(|state| state.name.ends_with("_fence")) {
        for sides in 1..16 {
            newer.insert(fence.name.clone(), Compound::new().with("sides", sides)).unwrap();
        }
    }
    let official = GameData::from_packets(corpus("captures"), Version::V2168).unwrap().creative_content;
    for (states, is_ours) in [(&DATA.blocks, true), (&newer, false)] {
        let (mut bot, mut column) = (among_indexes(vec![], |_| {}), flat_column());
        let index = |hash| BlockId(states.index_of(hash).unwrap_or(0));
        column.map_block_ids(index);
        bot.feed(LevelChunk::of(&column).unwrap());
        let mut content = official.clone();
        content.items.iter_mut().for_each(|entry| entry.item.block = index(entry.item.block));
        let outcome = bot.try_feed(content).1;
        if is_ours {
            assert_eq!((outcome.is_ok(), bot.name([0, 63, 0])), (true, Some("grass_block")));
        } else {
            assert_fails(outcome, ErrorKind::Setting, "has other indexes for");
            assert!(
                bot.name([0, 63, 0]).is_none() && bot.try_feed(LevelChunk::of(&column).unwrap()).1.is_err()
            );
        }
    }
}
