//! Depth, stack and heap.

use std::thread;

use bedrock_packets::chunk::{Biomes, BlockActors, Column, Layout, Section};
use bedrock_packets::item::RawUserData;
use bedrock_packets::nbt::{Flavor, RawCompound, RawNbt};
use bedrock_packets::{BlockId, ErrorKind, Limits, Result};
use bytes::Bytes;
use wire_core::{Config, Reader};
use wire_tests::{heap, hex};

use crate::chunk::{ACTOR, packed};
use crate::chunk_states::STONE;
use crate::{client, server, strict, varint};

fn nested_compounds(depth: usize) -> Vec<u8> {
    [[10, 0].repeat(depth), vec![0; depth]].concat()
}

fn nested_lists(depth: usize) -> Vec<u8> {
    [vec![9, 0], [9, 2].repeat(depth - 1), vec![0, 0]].concat()
}

fn tree(bytes: &[u8], config: &Config) -> Result<()> {
    Flavor::Network.read(&mut Reader::new(bytes, config)).map(drop)
}

#[test]
fn a_server_takes_128_levels_and_refuses_129() {
    for (nested, config) in
        [nested_compounds, nested_lists].into_iter().flat_map(|f| [(f, server()), (f, strict())])
    {
        config.decode_slice::<RawNbt>(&nested(128)).unwrap();
        tree(&nested(128), &config).unwrap();
        for depth in [129, 1_000_000] {
            let error = config.decode_slice::<RawNbt>(&nested(depth)).unwrap_err();
            assert_eq!(error.message(), "nesting of 129 exceeds the depth limit of 128");
            assert_eq!(tree(&nested(depth), &config), Err(error));
        }
    }
    server().decode_slice::<RawCompound>(&nested_compounds(128)[2..]).unwrap();
    let error = server().decode_slice::<RawCompound>(&nested_compounds(129)[2..]).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::LimitExceeded);
}

#[test]
fn nbt_shares_the_depth_of_what_holds_it() {
    let in_a_list = |depth, limit| {
        let config = Config::new().with_limits(Limits::new().with_depth(limit));
        config.decode_slice::<Vec<RawNbt>>(&[vec![1], nested_compounds(depth)].concat()).map(drop)
    };
    for depth in [1, 2, 127] {
        in_a_list(depth, depth as u32 + 1).unwrap();
        assert_eq!(in_a_list(depth, depth as u32).unwrap_err().kind(), ErrorKind::LimitExceeded);
    }
}

#[test]
fn an_array_is_not_a_level() {
    let arrays = [
        (Flavor::Network, "0b 00 04 02 03"),
        (Flavor::LittleEndian, "0b 0000 02000000 01000000 feffffff"),
        (Flavor::BigEndian, "0b 0000 00000002 00000001 fffffffe"),
    ];
    for ((flavor, bytes), depth) in arrays.into_iter().flat_map(|array| [(array, 0), (array, 1)]) {
        let config = Config::new().with_limits(Limits::new().with_depth(depth));
        let root = flavor.read(&mut Reader::new(&hex(bytes), &config)).unwrap().unwrap();
        assert_eq!(root.value.as_int_array(), Some(&[1, -2][..]));
        assert_eq!(flavor.to_vec(&root).unwrap(), hex(bytes));
    }
}

#[test]
fn the_deepest_tree_fits_a_stack_of_2_mib() {
    let work = || {
        for (bytes, opening) in [(nested_compounds(512), '{'), (nested_lists(512), '[')] {
            let raw: RawNbt = client().decode_slice(&bytes).unwrap();
            assert_eq!(client().with_strict(true).decode_slice::<RawNbt>(&bytes).unwrap(), raw);
            let root = raw.parse().unwrap().unwrap();
            assert!(root.clone() == root);
            assert_eq!(Flavor::Network.to_vec(&root).unwrap(), bytes);
            let file = Flavor::LittleEndian.to_vec(&root).unwrap();
            assert!(Flavor::LittleEndian.read(&mut Reader::new(&file, &client())).unwrap().unwrap() == root);
            for text in [format!("{root}"), format!("{root:?}"), format!("{root:#?}"), format!("{raw:#?}")] {
                assert_eq!(text.matches(opening).count(), 512);
            }
        }
    };
    thread::Builder::new().stack_size(2 << 20).spawn(work).unwrap().join().unwrap();
}

type Decoder = fn(&[u8], &Config) -> Result<()>;

fn section(bytes: &[u8], config: &Config) -> Result<()> {
    config.decode_slice::<Section>(bytes).map(drop)
}

/// Inputs of about `len` items, which cost far more in memory than on the wire.
fn costly(len: usize) -> Vec<(&'static str, Vec<u8>, Decoder)> {
    let count = varint(len as i32);
    let list = |item_type, item: &[u8]| [&[9, 0, item_type], &count[..], &item.repeat(len)].concat();
    let user_data: Decoder = |bytes, config| RawUserData::from_bytes(bytes).parse_with(config).map(drop);
    let column: Decoder = |bytes, config| {
        Column::read(&mut Reader::new(bytes, config), 0, Layout::new(0..16, BlockId(0))?).map(drop)
    };
    let state =
        |states: &[u8]| [b"\x08\x01\0\x0a\0\x08\x04name\x01x\x0a\x06states", states, &[0, 0]].concat();
    let distinct_long = |key: usize| [4, 3, key as u8 & 127, (key >> 7) as u8 & 127, (key >> 14) as u8, 0];
    vec![
        ("bytes", list(1, &[0]), tree),
        ("empty strings", list(8, &[0]), tree),
        ("invalid strings", list(8, &[1, 0xff]), tree),
        ("empty lists", list(9, &[0, 0]), tree),
        ("small compounds", list(10, &[1, 0, 0, 0]), tree),
        ("longs", [&[12, 0], &count[..], &vec![0; len]].concat(), tree),
        ("entries", [vec![10, 0], [1, 0, 0].repeat(len), vec![0]].concat(), tree),
        ("roots", [1, 0, 0].repeat(len), |bytes, config| {
            Flavor::Network.read_all(&mut Reader::new(bytes, config)).map(drop)
        }),
        (
            "block names",
            [&[0, 0], &(len as u32).to_le_bytes()[..], &vec![0; 2 * len + 4]].concat(),
            user_data,
        ),
        ("biomes", [1, 0].repeat(len), |bytes, config| config.decode_slice::<Biomes>(bytes).map(drop)),
        ("repeated biomes", [vec![1, 0], vec![0xff; len]].concat(), |bytes, config| {
            config.decode_slice::<Biomes>(bytes).map(drop)
        }),
        ("a block state", state(&(0..len).flat_map(distinct_long).collect::<Vec<_>>()), section),
        ("a block state's longs", state(&[&[12, 0], &count[..], &vec![0; len]].concat()), section),
        ("block actors", [10, 0, 0].repeat(len), |bytes, config| {
            config.decode_slice::<BlockActors>(bytes).map(drop)
        }),
        ("placed block actors", hex(ACTOR).repeat(len), |bytes, config| {
            config.decode_slice::<BlockActors>(bytes).map(drop)
        }),
        ("a column's block actors", [vec![1, 0, 0], [10, 0, 1, 0, 0, 0].repeat(len)].concat(), column),
    ]
}

#[test]
fn the_heap_stays_within_the_budget_and_the_input() {
    const BUDGET: usize = 1 << 20;
    let config = Config::new().with_limits(Limits::new().with_heap(BUDGET));
    let mut cases = costly(200_000);
    let claims = [vec![9, 0], [vec![9], varint(20_000)].concat().repeat(100), vec![0; 20_000]].concat();
    cases.push(("lists that all claim the same bytes", claims, tree));
    let layers = [vec![8, 255], packed(16, |_| 0, &[0; 4096]).repeat(255)].concat();
    cases.push(("layers", layers, section));
    let states = [&[32][..], &[0; 8192], &varint(4096), &STONE.repeat(4096)].concat();
    cases.push(("layers of states", [vec![8, 4], states.repeat(4)].concat(), section));

    for (name, bytes, decode) in cases {
        let (result, usage) = heap::measure(|| decode(&bytes, &config));
        let error = result.expect_err(name);
        assert!(error.message().ends_with("exceed the heap limit of 1048576"), "{name}: {error}");
        assert!(usage.peak <= BUDGET + bytes.len(), "{name}: {usage:?}");
    }
}

#[test]
fn whatever_is_allocated_was_charged() {
    for (name, bytes, decode) in costly(5_000) {
        let (result, usage) = heap::measure(|| decode(&bytes, &client()));
        result.expect(name);
        let too_little = Config::new().with_limits(Limits::new().with_heap(usage.peak - bytes.len() - 100));
        assert_eq!(decode(&bytes, &too_little).expect_err(name).kind(), ErrorKind::LimitExceeded);
    }
}

#[test]
fn the_peak_grows_linearly() {
    let peak = |(name, bytes, decode): (&str, Vec<u8>, Decoder)| {
        let (result, usage) = heap::measure(|| decode(&bytes, &client()));
        result.expect(name);
        usage.peak
    };
    for (small, large) in costly(2_000).into_iter().zip(costly(20_000)) {
        let (name, small, large) = (small.0, peak(small), peak(large));
        // A vector that doubles may be caught just before it does, and just after.
        assert!(large <= 20 * small, "{name}: {small}, then {large}");
    }
}

#[test]
fn raw_nbt_allocates_nothing() {
    let large = [&[9, 0, 1], &varint(3_000_000)[..], &vec![0; 3_000_000]].concat();
    for bytes in [vec![0], vec![10, 0, 0], nested_compounds(128), large].map(Bytes::from) {
        // A buffer allocates its reference count when it is first shared.
        let _shared = bytes.clone();
        let (raw, usage) = heap::measure(|| server().decode::<RawNbt>(&bytes));
        assert_eq!((raw.unwrap().as_bytes().len(), usage.allocations), (bytes.len(), 0));
    }
}
