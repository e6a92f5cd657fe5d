//! Files written by the game and by other projects.

use std::collections::HashMap;
use std::fs;
use std::io::Read;

use bedrock_packets::BlockId;
use bedrock_packets::chunk::{
    BiomeId, Biomes, BlockActors, Column, Layout, Section, Storage, SubChunkPayload, blob_id, block_hash,
};
use bedrock_packets::nbt::{Compound, Flavor, RawNbt, Tag};
use flate2::read::GzDecoder;
use serde_json::Value;
use wire_core::{Reader, from_slice, to_vec};
use wire_tests::{corpus, json_lines};

use crate::server;

fn read(folder: &str, file: &Value) -> Vec<u8> {
    fs::read(corpus().join(folder).join(file.as_str().unwrap())).unwrap()
}

#[test]
#[ignore = "needs BEDROCK_CORPUS"]
fn nbt_files_come_back_through_the_tree() {
    let rows = json_lines(&corpus().join("nbt/index.jsonl"));
    assert_eq!(rows.len(), 19);
    for row in rows {
        let file = read("nbt", &row["file"]);
        let (flavor, bytes) = match row["encoding"].as_str().unwrap() {
            "network varint" => (Flavor::Network, &file[..]),
            "little-endian" => (Flavor::LittleEndian, &file[..]),
            "little-endian, 8-byte level.dat header" => (Flavor::LittleEndian, &file[8..]),
            other => panic!("{other}"),
        };
        let roots = flavor.decode_all(bytes).unwrap();
        assert_eq!(roots.len(), row["roots"], "{row}");
        assert!(
            roots.iter().flat_map(|root| flavor.to_vec(root).unwrap()).eq(bytes.iter().copied()),
            "{row}"
        );

        if flavor == Flavor::Network {
            let mut reader = Reader::new(bytes, &server());
            for root in roots {
                assert_eq!(reader.read::<RawNbt>().unwrap().parse().unwrap(), Some(root));
            }
            reader.expect_end().unwrap();
        }
    }
}

/// Parses a gzipped big-endian file, and checks that the tree gives the same bytes back.
fn big_endian(file: &str) -> Compound {
    let mut bytes = Vec::new();
    GzDecoder::new(&read("cloudburst-1.26.40", &file.into())[..]).read_to_end(&mut bytes).unwrap();
    let root = Flavor::BigEndian.decode(&bytes).unwrap();
    assert!(Flavor::BigEndian.to_vec(&root).unwrap() == bytes, "{file}");
    root.into_compound().unwrap()
}

#[test]
#[ignore = "needs BEDROCK_CORPUS"]
fn big_endian_files_come_back_through_the_tree() {
    let properties = big_endian("entity_properties.nbt");
    let path = ["minecraft:zombie_nautilus", "properties", "0", "enum", "1"];
    assert_eq!((properties.len(), properties.get_path(&path)), (13, Some(&"coral".into())));

    let path = ["minecraft:wooden_spear", "components", "item_properties", "creative_category"];
    assert_eq!(big_endian("item_components.nbt").get_path(&path), Some(&Tag::Int(3)));
}

#[test]
#[ignore = "needs BEDROCK_CORPUS"]
fn every_state_of_the_game_has_the_hash_that_its_palette_gives() {
    let palette = big_endian("block_palette.nbt");
    let blocks = palette.get_list("blocks").unwrap();
    assert_eq!(blocks.len(), 17_499);
    for block in blocks.iter().map(|block| block.as_compound().unwrap()) {
        let hash = block_hash(block.get_str("name").unwrap(), block.get_compound("states").unwrap()).unwrap();
        assert_eq!(Some(hash.0.cast_signed()), block.get_int("network_id"), "{block}");
    }
}

#[test]
#[ignore = "needs BEDROCK_CORPUS"]
fn chunk_payloads_are_read_to_the_end_and_come_back() {
    let rows = json_lines(&corpus().join("chunks/index.jsonl"));
    assert_eq!(rows.len(), 75);
    for row in rows {
        let bytes = read("chunks", &row["file"]);
        let check_widths = |section: &Section| {
            assert_eq!(Value::from_iter(section.layers.iter().map(Storage::bits)), row["bits"], "{row}");
        };
        let written = match row["kind"].as_str().unwrap() {
            "sub_chunk" => {
                let payload: SubChunkPayload = from_slice(&bytes).unwrap();
                check_widths(&payload.section);
                assert_eq!(payload.section.y.unwrap(), row["y"]);
                assert_eq!(payload.block_actors.len(), row["block_entities"]);
                to_vec(&payload).unwrap()
            }
            "sub_chunk_blob" => {
                let section = from_slice(&bytes).unwrap();
                check_widths(&section);
                to_vec(&section).unwrap()
            }
            "biome_blob" => {
                let biomes: Biomes = from_slice(&bytes).unwrap();
                assert_eq!(biomes.len(), row["biome_storages"]);
                to_vec(&biomes).unwrap()
            }
            "level_chunk_biomes" => {
                let column = Column::decode(&bytes, 0, Layout::overworld(BlockId(0))).unwrap();
                assert_eq!(column.biomes().len(), row["biome_storages"]);
                column.to_biome_payload().unwrap().to_vec()
            }
            other => panic!("{other}"),
        };
        assert!(written == bytes, "{row}");
        if let Some(id) = row["blob_id"].as_str() {
            assert_eq!(blob_id(&bytes).to_string(), id);
        }
    }
}

#[test]
#[ignore = "needs BEDROCK_CORPUS"]
fn block_counts_and_hashes_are_as_expected() {
    let rows = json_lines(&corpus().join("chunks/expected-1.21.60.jsonl"));
    assert_eq!(rows.len(), 8);
    for row in rows {
        let blocks = row["layer0"].as_array().unwrap();
        let id = |block: &Value, key| BlockId(block[key].as_i64().unwrap() as u32);
        for (file, key) in [("runtime_file", "runtime_id"), ("hash_file", "hash")] {
            let section: Section = from_slice(&read("chunks", &row[file])).unwrap();
            let mut counts = HashMap::new();
            section.layers[0].iter().for_each(|block| *counts.entry(block).or_insert(0) += 1);
            let expected = blocks.iter().map(|block| (id(block, key), block["count"].as_u64().unwrap()));
            assert_eq!(counts, expected.collect(), "{}", row[file]);
        }
        for block in blocks {
            let states = block["states"].as_object().unwrap().iter();
            let states: Compound = states.map(|(name, value)| (name, state(name, value))).collect();
            assert_eq!(
                block_hash(block["name"].as_str().unwrap(), &states).unwrap(),
                id(block, "hash"),
                "{block}"
            );
        }
    }
}

#[test]
#[ignore = "needs BEDROCK_CORPUS"]
fn older_payloads_and_every_width_have_their_stated_values() {
    let rows = json_lines(&corpus().join("chunks-more/index.jsonl"));
    assert_eq!(rows.len(), 17);
    for row in rows {
        let bytes = read("chunks-more", &row["file"]);
        match row["what"].as_str().unwrap() {
            "sub-chunk blob" => check_states(&bytes),
            "old column" => check_old_column(&bytes),
            "column" => {
                let column = Column::decode(&bytes, 0, Layout::overworld(BlockId(0))).unwrap();
                assert_eq!([-64, 319].map(|y| column.biome([0, y, 0])), [Some(BiomeId(44)); 2]);
                // All but the 25th storage.
                assert_eq!(column.to_payload().unwrap()[..], [&bytes[..32], &[0]].concat());
            }
            "sub-chunk with block actors" => {
                let payload: SubChunkPayload = from_slice(&bytes).unwrap();
                assert_eq!((payload.section.y, payload.section.layers.len()), (Some(3), 2));
                check_chest(&payload.block_actors);
                assert!(to_vec(&payload).unwrap() == bytes);
            }
            "block actors with block actors" => {
                let actors = from_slice(&bytes).unwrap();
                check_chest(&actors);
                assert_eq!(to_vec(&actors).unwrap(), bytes);
            }
            what => {
                let section: Section = from_slice(&bytes).unwrap();
                let widths: Vec<u8> = section.layers.iter().map(Storage::bits).collect();
                assert_eq!(what, format!("sub-chunk written by dragonfly, widths {widths:?}"));
                let samples: Vec<[i32; 5]> = serde_json::from_value(row["samples"].clone()).unwrap();
                for [layer, x, y, z, id] in samples {
                    assert_eq!(section.layers[layer as usize].get([x, y, z]), BlockId(id as u32), "{row}");
                }
                assert!(to_vec(&section).unwrap() == bytes, "{row}");
            }
        }
    }
}

/// The lowest sub-chunk of a world, with a palette of states.
fn check_states(bytes: &[u8]) {
    let section: Section = from_slice(bytes).unwrap();
    let bedrock = block_hash("minecraft:bedrock", &Compound::new().with("infiniburn_bit", false)).ok();
    (0..256).for_each(|place| assert_eq!(section.block([place / 16, 0, place]), bedrock));
    let (_, last) = section.layers[0].states().last().unwrap();
    assert_eq!(last.get_str("name"), Some("minecraft:diamond_ore"));
    assert!(to_vec(&section).unwrap() == bytes);

    let saved = section.to_disk(|_| None).unwrap();
    assert!(to_vec(&Section::decode_disk(&saved).unwrap()).unwrap() == bytes);
}

/// Sixteen sub-chunks of format 1, and flat biomes.
fn check_old_column(bytes: &[u8]) {
    let layout = Layout::new(0..256, BlockId(134)).unwrap();
    let error = Column::decode(bytes, 16, layout).unwrap_err();
    assert!(error.message().contains("with_flat_biomes"), "{error}");

    let column = Column::decode(bytes, 16, layout.with_flat_biomes(true)).unwrap();
    let widths = column.sections().map(|(_, section)| section.layers[0].bits());
    assert!(widths.eq([4, 4, 4, 5, 4, 4, 4, 4, 4, 4, 4, 1, 1, 1, 1, 1]));
    assert_eq!(column.block([0, 255, 0]), Some(layout.air()));
    assert_eq!([0, 1, 9].map(|x| column.biome([x, 200, 0]).unwrap().0), [1, 21, 4]);
    assert_eq!(column.to_biome_payload().unwrap()[..], bytes[bytes.len() - 257..]);
}

fn check_chest(actors: &BlockActors) {
    assert_eq!((actors.len(), actors.get([13, 48, 76]).unwrap().get_str("id")), (1, Some("Chest")));
}

/// JSON doesn't tell a flag from a number.
fn state(name: &str, value: &Value) -> Tag {
    match value.as_i64() {
        Some(flag) if ["infiniburn_bit", "drag_down"].contains(&name) => Tag::Byte(flag as i8),
        Some(number) => Tag::Int(number as i32),
        None => value.as_str().unwrap().into(),
    }
}

#[test]
#[ignore = "needs BEDROCK_CORPUS"]
fn bedrock_lies_at_the_bottom_of_the_world() {
    let section: Section =
        from_slice(&read("chunks", &"1.21.60/no-cache-hash_sub_chunk_-9_-4_-1.bin".into())).unwrap();
    let bedrock = block_hash("minecraft:bedrock", &Compound::new().with("infiniburn_bit", false)).ok();
    for place in 0..256 {
        assert_eq!(section.block([place / 16, -64, place]), bedrock);
        assert_ne!(section.block([place / 16, -49, place]), bedrock);
    }
}
