//! Game data from recordings.

use std::fs;

use bedrock_net::{ErrorKind, GameData, Result};
use bedrock_packets::recording::{Ending, Record, Recorder, Recording};
use bedrock_packets::world::StartGame;
use bedrock_packets::{Codec, Direction, Version};

use crate::support::assert_fails;

/// Only its id is read.
const PACKS: &[u8] = b"\x06";
const ITEM_A: &[u8] = b"\xa2\x01\x01\x01a\x07\0\0\x04\x0a\0\0";
const ITEM_B: &[u8] = b"\xa2\x01\x01\x01b\x07\0\0\x04\x0a\0\0";
const NO_ITEMS: &[u8] = b"\xa2\x01\0";
const BIOMES: &[u8] = b"\x7a\0\x01\x01b";
const ACTORS: &[u8] = b"\x77\x0a\0\0";

fn recording(packets: &[&'static [u8]]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut recorder = Recorder::new(&mut file).unwrap();
    for &packet in packets {
        recorder.write(&Record::new(Direction::Clientbound, Version::V2168, packet)).unwrap();
        // What a client sends never counts.
        recorder.write(&Record::new(Direction::Serverbound, Version::V2168, PACKS)).unwrap();
    }
    file
}

fn load(file: &[u8]) -> Result<GameData> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("join.rec"), file).unwrap();
    GameData::from_recording(folder.path().join("join.rec"))
}

#[test]
fn the_last_join_with_all_the_registries_counts() {
    let join = |items| [PACKS, NO_ITEMS, items, b"", b"\x0a\x80", BIOMES, ACTORS, NO_ITEMS];
    for (packets, item) in [
        (join(ITEM_A)[1..].to_vec(), "a"),
        ([join(ITEM_A), join(ITEM_B)].concat(), "b"),
        ([&join(ITEM_A), &join(ITEM_B)[..6]].concat(), "a"),
    ] {
        let file = recording(&packets);
        let data = load(&file[..file.len() - 1]).unwrap();
        assert_eq!((&*data.items.items[0].name, &*data.biomes.strings[0]), (item, "b"));
    }
}

#[test]
fn interleaved_connections_are_kept_apart() {
    let mut file = Vec::new();
    let mut recorder = Recorder::new(&mut file).unwrap();
    let (first, second, third) = ((1, Version::V2168), (2, Version::V2169), (3, Version::V2168));
    for ((connection, version), packet) in [
        (first, PACKS),
        (second, PACKS),
        (second, ITEM_B),
        (first, ITEM_A),
        (second, BIOMES),
        (third, PACKS),
        (third, ITEM_A),
        (second, ACTORS),
        (first, BIOMES),
        (first, ACTORS),
    ] {
        recorder
            .write(&Record::new(Direction::Clientbound, version, packet).with_connection(connection))
            .unwrap();
    }
    recorder.write_ending(&Ending::new(Direction::Serverbound, "").with_connection(2)).unwrap();
    assert_eq!(&*load(&file).unwrap().items.items[0].name, "b");
}

#[test]
fn recipes_trims_and_the_last_properties_of_each_actor_are_kept() {
    const RECIPES: &[u8] = b"\x34\0\0\0\0\0\0\0\0\0\x01\x02\x04\x06\0\x01";
    const TRIMS: &[u8] = b"\xae\x02\x01\x01t\x01p\0";
    const COW: &[u8] = b"\xa5\x01\x0a\0\x08\x04type\x03cow\0";
    const PIG: &[u8] = b"\xa5\x01\x0a\0\x08\x04type\x03pig\0";
    const NEW_COW: &[u8] = b"\xa5\x01\x0a\0\x08\x04type\x03cow\x01\x01a\x01\0";

    let data = load(&recording(&[COW, PIG, ITEM_A, BIOMES, ACTORS, RECIPES, TRIMS, PIG, NEW_COW])).unwrap();
    assert_eq!((data.recipes.container_mixes[0].output.0, &*data.trims.patterns[0].id), (3, "p"));
    let properties = data.actor_properties.iter().map(|packet| packet.definition.as_bytes());
    assert_eq!(Vec::from_iter(properties), [&PIG[2..], &NEW_COW[2..]]);
    assert_fails(load(&recording(&[ITEM_A, BIOMES, ACTORS, &COW[..6]])), ErrorKind::File, "record 7 at 2168");
}

#[test]
fn a_join_tells_whether_its_block_ids_are_indexes() {
    // The block 9 of the item 7 would pass for an index.
    const CREATIVE: &[u8] = b"\x91\x01\0\x01\x01\x0e\x01\0\0\x12\0\0";

    for are_hashes in [false, true] {
        let start = StartGame::default().with_block_ids_are_hashes(are_hashes);
        let start = Codec::server(Version::V2168).to_bytes(&start).unwrap().to_vec().leak();
        let data = load(&recording(&[start, ITEM_A, BIOMES, ACTORS, CREATIVE])).unwrap();
        assert_eq!((data.block_ids_are_indexes, data.item("a").unwrap().block.0), (!are_hashes, 9));
    }
}

#[test]
fn what_is_missing_or_damaged_is_named() {
    let mut damaged = recording(&[ITEM_A, BIOMES, ACTORS]);
    damaged[20] ^= 1;
    for (file, cause) in [
        (
            recording(&[ITEM_A, ACTORS, PACKS, BIOMES]),
            "no join has all the registries: the fullest lacks BiomeDefinitionList",
        ),
        (
            recording(&[ITEM_A, b"\x7a\0", ACTORS]),
            "record 3 at 2168 (1.26.40): BiomeDefinitionList.strings at byte 2",
        ),
        (damaged, "record 1 at byte 16: the recording is damaged"),
        (ITEM_A.to_vec(), "the file isn't a recording"),
    ] {
        assert_fails(load(&file), ErrorKind::File, &format!("join.rec: {cause}"));
    }
}

#[test]
fn a_recordings_own_error_converts() {
    let first = Recording::new(ITEM_A).next().unwrap();
    assert_fails(first.map_err(Into::into), ErrorKind::File, "the file isn't a recording");
}
