//! Hostile counts and nesting, under a counting allocator.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::rc::Rc;

use bytes::Bytes;
use wire_core::ErrorKind::{LimitExceeded, UnexpectedEnd};
use wire_core::{Blob, Config, Decode, Error, Limits, List, Str, Wire};
use wire_tests::heap::measure;

use crate::expect::{PLAIN, exact, reads, unreadable};
use crate::properties::leb128;

/// Room for the error and its path, which the budget doesn't cover.
const ERROR: usize = 1024;
const BUDGET: usize = 1 << 20;

fn limited(limits: Limits) -> Config {
    Config::new().with_limits(limits)
}

/// Decodes under a budget, and checks that the heap never held more.
#[track_caller]
fn within<T: for<'de> Decode<'de>>(budget: usize, input: &[u8]) -> Result<(), Error> {
    let config = limited(Limits::new().with_heap(budget));
    let (result, usage) = measure(|| config.decode_slice::<T>(input).map(drop));
    let allowed = budget + if result.is_ok() { 0 } else { ERROR };
    assert!(usage.peak <= allowed, "{} held {} of {budget}", std::any::type_name::<T>(), usage.peak);
    result
}

#[track_caller]
fn over_budget<T: for<'de> Decode<'de>>(input: &[u8]) {
    let error = within::<T>(BUDGET, input).unwrap_err();
    assert_eq!(error.kind(), LimitExceeded, "{error}");
    assert!(error.message().ends_with("bytes of heap exceed the heap limit of 1048576"), "{error}");
}

/// Finds the least budget that admits the input; no budget tried on the way may be overrun.
#[track_caller]
fn least_budget<T: for<'de> Decode<'de>>(input: &[u8]) -> usize {
    let (mut low, mut high) = (0, 16 * BUDGET);
    within::<T>(high, input).unwrap();
    while low < high {
        let middle = low.midpoint(high);
        if within::<T>(middle, input).is_ok() { high = middle } else { low = middle + 1 }
    }
    low
}

fn list(count: usize, item: &[u8]) -> Vec<u8> {
    [leb128(count as u64), item.repeat(count)].concat()
}

#[derive(Wire)]
struct Rest<T>(#[wire(rest)] T);

#[test]
fn a_huge_count_is_refused_before_any_allocation() {
    #[derive(Wire)]
    struct Wide<T>(#[wire(len = u64)] T);
    #[track_caller]
    fn check<T: for<'de> Decode<'de>>()
    where
        Wide<T>: for<'de> Decode<'de>,
    {
        let (narrow, wide) = ([0xff, 0xff, 0xff, 0xff, 0x0f, 0], [0xff; 9]);
        let (errors, usage) =
            measure(|| [PLAIN.decode_slice::<T>(&narrow).err(), PLAIN.decode_slice::<Wide<T>>(&wide).err()]);
        assert_eq!(errors.map(|error| error.unwrap().kind()), [UnexpectedEnd; 2]);
        assert!(usage.peak < 2 * ERROR, "{} bytes", usage.peak);
    }

    check::<String>();
    check::<Str>();
    check::<Blob>();
    check::<Bytes>();
    check::<Vec<u8>>();
    check::<Vec<u64>>();
    check::<Vec<Str>>();
    check::<Vec<Box<u8>>>();
    check::<List<u16>>();
    check::<HashMap<u8, u8>>();
    let text = "at byte 5: a count of 4294967295 exceeds the 1 byte left; it would also exceed the heap limit of 33554432";
    unreadable::<Vec<bool>>(PLAIN, "ffffffff0f 00", UnexpectedEnd, text);
}

#[test]
fn millions_of_empty_things() {
    let input = list(3_000_000, &[0]);
    over_budget::<Vec<String>>(&input);
    over_budget::<Vec<Str>>(&input);
    over_budget::<List<Blob>>(&input);
    over_budget::<Vec<Vec<u8>>>(&input);
    over_budget::<Vec<Box<u8>>>(&input);
    over_budget::<VecDeque<BTreeMap<u8, u8>>>(&input);
    over_budget::<Rest<Vec<Str>>>(&input[4..]);
}

#[test]
fn lists_of_lists_that_each_claim_the_whole_input() {
    let input = [leb128(20_000).repeat(4), vec![0; 20_000]].concat();
    over_budget::<Vec<Vec<Vec<Vec<Vec<u8>>>>>>(&input);
}

#[test]
fn small_input_that_makes_big_values() {
    #[derive(Wire)]
    struct Big(#[wire(optional)] Option<[u64; 128]>);

    over_budget::<Vec<Big>>(&list(2000, &[0]));
    over_budget::<Vec<Box<Big>>>(&list(2000, &[0]));
    over_budget::<Vec<BTreeMap<u8, Big>>>(&list(200, &[1, 0, 0]));
    over_budget::<Vec<HashMap<u8, Big>>>(&list(400, &[1, 0, 0]));
    over_budget::<Str>(&list(400_000, &[0xff]));
    over_budget::<Vec<Str>>(&list(20_000, &[1, 0xff]));
}

#[test]
fn the_least_budget_that_admits_a_value_also_holds_it() {
    for count in [1, 3, 4, 5, 8, 12, 15, 29, 57, 113, 1000] {
        let keys: Vec<u8> = (0..count as u16).flat_map(u16::to_be_bytes).collect();
        let counted = [leb128(count as u64), keys.clone()].concat();
        assert_eq!(least_budget::<Vec<u16>>(&counted), 2 * count);
        assert_eq!(least_budget::<String>(&list(count, b"a")), count);
        least_budget::<Vec<Rc<u16>>>(&counted);
        least_budget::<Box<[Box<u16>]>>(&counted);
        least_budget::<VecDeque<u16>>(&counted);
        least_budget::<BTreeSet<u16>>(&counted);
        least_budget::<HashSet<u16>>(&counted);
        least_budget::<BTreeMap<u16, ()>>(&counted);
        least_budget::<HashMap<u16, ()>>(&counted);
        least_budget::<Rest<Vec<u16>>>(&keys);
        least_budget::<Rest<Box<[u16]>>>(&keys);
        least_budget::<Str>(&list(count, &[0xff]));
        least_budget::<Vec<Blob>>(&list(count, &list(33, &[0])));
    }
}

#[test]
fn a_sized_field_shares_the_budget() {
    #[derive(Wire, Debug, PartialEq)]
    struct Frames(#[wire(sized = u8)] String, #[wire(sized = u8)] String);

    let bytes = "03 02 6162 03 02 6364";
    reads(limited(Limits::new().with_heap(4)), bytes, &Frames("ab".into(), "cd".into()));
    let error = crate::expect::decode::<Frames>(limited(Limits::new().with_heap(3)), bytes).unwrap_err();
    assert_eq!(
        (error.path().as_str(), error.message()),
        ("Frames.1", "4 bytes of heap exceed the heap limit of 3")
    );
}

#[test]
fn items_of_zero_bytes_cannot_spin() {
    #[derive(Wire, Debug, PartialEq)]
    struct Hollow(#[wire(skip)] [u64; 4]);

    exact(&vec![(); 1024], "8008");
    let text = "1025 list items of zero bytes exceed the empty-items limit of 1024";
    let huge = [0xff, 0xff, 0xff, 0xff, 0x0f];
    assert_eq!(within::<Vec<()>>(0, &huge).unwrap_err().message(), text);
    assert_eq!(within::<List<Hollow>>(BUDGET, &huge).unwrap_err().message(), text);
    assert_eq!(within::<Vec<[u8; 0]>>(0, &huge).unwrap_err().message(), text);
    assert_eq!(within::<Rest<Vec<()>>>(0, &[0]).unwrap_err().message(), text);
    assert_eq!(within::<Vec<Vec<()>>>(BUDGET, &list(100, &[100])).unwrap_err().message(), text);
    let text = "at byte 1: 3 list items of zero bytes exceed the empty-items limit of 2";
    unreadable::<Vec<()>>(limited(Limits::new().with_empty_items(2)), "03", LimitExceeded, text);
}

#[test]
fn every_way_to_nest_meets_the_depth_limit() {
    #[derive(Wire)]
    struct InVec(Vec<Self>);
    #[derive(Wire)]
    struct InBox(#[wire(optional)] Option<Box<Self>>);
    #[derive(Wire)]
    struct InRc(#[wire(optional)] Option<Rc<Self>>);
    #[derive(Wire)]
    struct InSlice(Box<[Self]>);
    #[derive(Wire)]
    struct InMap(BTreeMap<(), Self>);
    #[track_caller]
    fn check<T: for<'de> Decode<'de>>() {
        let nested = |depth| [vec![1; depth], vec![0]].concat();
        assert!(PLAIN.decode_slice::<T>(&nested(128)).is_ok());
        for depth in [129, 100_000] {
            let error = PLAIN.decode_slice::<T>(&nested(depth)).err().unwrap();
            assert_eq!(
                (error.kind(), error.message()),
                (LimitExceeded, "nesting of 129 exceeds the depth limit of 128")
            );
        }
    }

    check::<InVec>();
    check::<InBox>();
    check::<InRc>();
    check::<InSlice>();
    check::<InMap>();
}

#[test]
fn a_type_that_is_nothing_but_itself_meets_the_depth_limit() {
    #[derive(Wire)]
    struct Endless(Box<Self>);

    assert_eq!(PLAIN.decode_slice::<Endless>(&[]).err().unwrap().kind(), LimitExceeded);
}

#[test]
fn siblings_do_not_add_to_the_depth() {
    reads(
        limited(Limits::new().with_depth(2)),
        "03 0101 0100 0101",
        &vec![vec![true], vec![false], vec![true]],
    );
}

#[test]
fn a_rest_list_of_items_of_one_size_is_one_allocation() {
    #[derive(Wire)]
    #[wire(magic(0u8))]
    struct Sample(Side, [u16; 3]);
    #[derive(Wire)]
    #[wire(oneof(tag = u8))]
    enum Side {
        Left = 0,
    }
    #[track_caller]
    fn check<T: for<'de> Decode<'de>>(len: usize, heap: usize) {
        let input = vec![0; len];
        for config in [PLAIN, PLAIN.with_strict(true)] {
            let (_, usage) = measure(|| config.decode_slice::<Rest<Vec<T>>>(&input).map(drop).unwrap());
            assert_eq!((usage.allocations, usage.peak), (1, heap));
        }
    }

    check::<u8>(17 << 20, 17 << 20);
    check::<(u8, f32)>(5000, 8000);
    check::<Sample>(8000, 6000);
}

#[test]
fn nested_repeats_cannot_multiply_what_is_written_back() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(advisory)]
    struct Tree(#[wire(repeat = 2)] Vec<Tree>);

    let lopsided = |depth| [[0, 1].repeat(depth), vec![0, 0]].concat();
    let written = PLAIN.to_vec(&PLAIN.decode_slice::<Tree>(&lopsided(6)).unwrap()).unwrap();
    assert_eq!(written.len(), 254);
    for depth in [7, 24] {
        let error = PLAIN.decode_slice::<Tree>(&lopsided(depth)).unwrap_err();
        assert_eq!(error.kind(), LimitExceeded);
        assert!(error.message().ends_with("up to 128 times as long; the limit is 64"), "{error}");
    }
    // Copies that are the same cost their bytes, so any depth is fine.
    let tree = (0..10).fold(Tree(vec![]), |tree, _| Tree(vec![tree]));
    assert_eq!(PLAIN.decode_slice::<Tree>(&PLAIN.to_vec(&tree).unwrap()).unwrap(), tree);
}
