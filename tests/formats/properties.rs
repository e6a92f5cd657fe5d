//! Random trees, storages and damage, from a fixed seed.

use bedrock_packets::chunk::{BlockActors, Storage, SubChunkPayload};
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
