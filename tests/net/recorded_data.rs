//! Game data from recordings.

use std::fs;

use bedrock_net::{ErrorKind, GameData, Result};
use bedrock_packets::recording::{Ending, Record, Recorder, Recording};
use bedrock_packets::{Direction, Version};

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
