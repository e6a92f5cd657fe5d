//! Random trees, storages and damage, from a fixed seed.

use std::collections::BTreeSet;

use bedrock_packets::chunk::{BiomeId, BlockActors, Column, Layout, Section, Storage, SubChunkPayload};
use bedrock_packets::nbt::{Compound, Flavor, RawCompound, RawNbt, Root, Tag, TagList, TagType};
use bedrock_packets::{BlockId, Str};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use wire_core::{Reader, from_slice, to_vec};

use crate::chunk::{packed, position};
use crate::nbt_view::assert_shows;
use crate::{client, server, strict};

fn text() -> impl Strategy<Value = Str> {
    prop_oneof![vec(b'a'..b'c', 0..3), vec(any::<u8>(), 0..200)]
        .prop_map(|bytes| Str::from_wire_bytes(&bytes))
}

fn root() -> impl Strategy<Value = Root> {
    let long = || (any::<i64>(), 0..64).prop_map(|(value, shift)| value >> shift);
    let int = || (any::<i32>(), 0..32).prop_map(|(value, shift)| value >> shift);
    let leaf = prop_oneof![
        any::<i8>().prop_map(Tag::from),
        any::<i16>().prop_map(Tag::from),
        int().prop_map(Tag::from),
        long().prop_map(Tag::from),
        any::<u32>().prop_map(|bits| f32::from_bits(bits).into()),
        any::<u64>().prop_map(|bits| f64::from_bits(bits).into()),
        text().prop_map(Tag::from),
        vec(any::<u8>(), 0..80).prop_map(Tag::from),
        vec(int(), 0..5).prop_map(Tag::from),
        vec(long(), 0..5).prop_map(Tag::from),
        any::<u8>().prop_map(|id| TagList::of_type(TagType(id)).into()),
    ];
    let tag = leaf.prop_recursive(4, 40, 6, |inner| {
        prop_oneof![
            vec((text(), inner.clone()), 0..6).prop_map(|entries| Compound::from_iter(entries).into()),
            (inner, 0..4_usize).prop_map(|(item, count)| TagList::from(vec![item; count]).into()),
        ]
    });
    (text(), tag).prop_map(|(name, tag)| Root::new(tag).with_name(name))
}

fn damage() -> impl Strategy<Value = Vec<(Index, u8)>> {
    vec((any::<Index>(), prop_oneof![0..14_u8, 0x7f..0x82_u8, any::<u8>()]), 0..4)
}

fn damaged(mut bytes: Vec<u8>, damage: Vec<(Index, u8)>) -> Vec<u8> {
    for (place, byte) in damage {
        *place.get_mut(&mut bytes) = byte;
    }
    bytes
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 512,
        rng_seed: RngSeed::Fixed(2207),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_view_shows_what_the_tree_has(root in root(), damage in damage()) {
        let tree = Compound::new().with("tag", root.value).with("after", 1);
        let whole = RawNbt::try_from(&tree).unwrap();
        assert_shows(whole.view().unwrap().get("tag").unwrap(), tree.get("tag").unwrap());

        let entry = damaged(Flavor::Network.to_vec(&Root::new(tree).with_name("root")).unwrap(), damage);
        if let Ok(raw) = client().decode_slice::<RawCompound>(&[&entry[..], &[0]].concat()) {
            let tree = raw.parse().unwrap();
            prop_assert_eq!(raw.view().iter().count(), tree.len());
            raw.view().iter().zip(tree.iter()).for_each(|((_, view), (_, tag))| assert_shows(view, tag));
        }
    }

    #[test]
    fn a_tree_survives_every_flavor(root in root()) {
        for flavor in [Flavor::Network, Flavor::LittleEndian, Flavor::BigEndian] {
            prop_assert_eq!(&flavor.decode(&flavor.to_vec(&root).unwrap()).unwrap(), &root);
        }
    }

    #[test]
    fn the_extent_check_agrees_with_the_parser(root in root(), damage in damage()) {
        let bytes = damaged(Flavor::Network.to_vec(&root).unwrap(), damage);
        for config in [server(), client(), strict()] {
            let (mut checker, mut parser) = (Reader::new(&bytes, &config), Reader::new(&bytes, &config));
            let checked = checker.read::<RawNbt>().map(|raw| (raw.parse().unwrap(), checker.position()));
            let parsed = Flavor::Network.read(&mut parser).map(|root| (root, parser.position()));
            let cause = |error: wire_core::Error| (error.kind(), error.offset().filter(|_| !config.is_strict()));
            prop_assert_eq!(checked.map_err(cause), parsed.map_err(cause));
        }
    }

    #[test]
    fn a_storage_behaves_like_an_array(kinds in 1..80_u32, edits in vec((0..48, any::<u32>()), 0..100)) {
        let (mut storage, mut cells) = (Storage::filled(BlockId(0)), [BlockId(0); 4096]);
        for (place, id) in edits {
            let cell = place * 87;
            storage.set(position(cell), BlockId(id % kinds));
            cells[cell as usize] = BlockId(id % kinds);
        }
        prop_assert!(from_slice::<Storage<BlockId>>(&to_vec(&storage).unwrap()).unwrap().iter().eq(cells));
    }

    #[test]
    fn a_full_palette_behaves_like_an_array_and_gains_no_repeats(
        bits in 1..7_u32,
        edits in vec((0..30, 0..70, 0..80_u32), 0..150),
    ) {
        // All entries but the first have one cell each, so they come free often.
        let block = |cell: usize| BlockId(if cell < 1 << bits { cell as u32 } else { 0 });
        let mut cells: [BlockId; 4096] = std::array::from_fn(block);
        let mut column = Column::new(Layout::new(0..16, BlockId(0)).unwrap(), BiomeId(0));
        column.set_section(0, Section::new(0).with_layer(Storage::from_cells(&cells))).unwrap();
        for (edit, cell, id) in edits {
            if edit == 0 {
                column.map_block_ids(|block| BlockId(block.0 ^ id));
                cells.iter_mut().for_each(|block| block.0 ^= id);
            } else if edit == 1 {
                column.fill(cell % 16..cell % 16 + 1, BlockId(id)).unwrap();
                cells.iter_mut().skip(cell as usize % 16).step_by(16).for_each(|block| block.0 = id);
            } else {
                column.set_block(position(cell), BlockId(id)).unwrap();
                cells[cell as usize] = BlockId(id);
            }
        }
        let storage = &column.section(0).unwrap().layers[0];
        prop_assert!(storage.iter().eq(cells));
        let distinct: BTreeSet<u32> = storage.palette().iter().map(|block| block.0).collect();
        prop_assert_eq!(distinct.len(), storage.palette().len());
    }

    #[test]
    fn a_long_compound_behaves_like_a_list(
        first in vec(0..150, 0..120),
        edits in vec((0..60, 0..150), 0..200),
    ) {
        let entry = |key: i32, value: i32| (Str::from(format!("key {key}")), Tag::Int(value));
        let mut list: Vec<_> = first.into_iter().zip(1000..).map(|(key, value)| entry(key, value)).collect();
        let mut compound = Compound::from_iter(list.clone());
        for (step, (edit, key)) in (0..).zip(edits) {
            let (key, value) = entry(key, step);
            let last = list.iter().rposition(|(name, _)| *name == key);
            let old = last.map(|last| list[last].1.clone());
            prop_assert_eq!(compound.get(&key), old.as_ref());
            match (edit, last) {
                (0, _) => {
                    prop_assert_eq!(compound.remove(&key), old);
                    list.retain(|(name, _)| *name != key);
                }
                (1, _) => {
                    compound.retain(|name, _| *name != key);
                    list.retain(|(name, _)| *name != key);
                }
                (2, _) => {
                    for (name, _) in compound.iter_mut().take(1).chain(list.first_mut()) {
                        *name = key.clone();
                    }
                }
                (3..9, _) => {
                    compound.extend([(key.clone(), value.clone())]);
                    list.push((key, value));
                }
                (_, Some(last)) => {
                    prop_assert_eq!(compound.insert(key, value.clone()), old);
                    list[last].1 = value;
                }
                (_, None) => {
                    prop_assert_eq!(compound.insert(key.clone(), value.clone()), None);
                    list.push((key, value));
                }
            }
        }
        prop_assert_eq!(compound, Compound::from_iter(list));
    }

    #[test]
    fn block_actors_behave_like_a_list(first in vec(0..4, 0..6), edits in vec((0..3, 0..4, 0..4), 0..30)) {
        let actor = |id: i32, x: i32| Compound::new().with("id", id).with("x", x).with("y", 0).with("z", 0);
        let mut list: Vec<Compound> = (100..).zip(first).map(|(id, x)| actor(id, x)).collect();
        let mut actors = BlockActors::from_iter(list.clone());
        for (id, (edit, x, new_x)) in (0..).zip(edits) {
            let is_there = |actor: &Compound| actor.get_int("x") == Some(x);
            let last = list.iter_mut().rfind(|actor| is_there(actor));
            prop_assert_eq!(actors.get([x, 0, 0]), last.as_deref());
            if edit == 0 {
                let moved = |actor: &mut Compound| actor.insert("x", new_x);
                prop_assert_eq!(actors.get_mut([x, 0, 0]).map(moved), last.map(moved));
                continue;
            }
            let old = list.extract_if(.., |actor| is_there(actor)).last();
            if edit == 1 {
                prop_assert_eq!(actors.remove([x, 0, 0]), old);
            } else {
                list.push(actor(id, x));
                prop_assert_eq!(actors.insert([x, 0, 0], actor(id, x)), old);
            }
        }
        prop_assert_eq!(actors, BlockActors::from_iter(list));
    }

    #[test]
    fn a_damaged_sub_chunk_is_refused_or_comes_back(damage in damage(), ends in damage()) {
        let storage = damaged(packed(2, |cell| cell % 3, &[1, -70_000, 300]), damage);
        let mut head = damaged(vec![9, 2, 0xfc, 1, 2, 10, 0, 3, 1, b'x', 2, 0], ends);
        let tail = head.split_off(5);
        let bytes = [head, storage, tail].concat();
        match strict().decode_slice::<SubChunkPayload>(&bytes) {
            Ok(payload) => prop_assert_eq!(to_vec(&payload).unwrap(), bytes),
            Err(error) => prop_assert!(error.offset().unwrap() <= bytes.len() && !error.path().is_empty()),
        }
    }
}
