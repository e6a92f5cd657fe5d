//! Strings, lists, arrays and maps: `len`, `max`, `rest`, `sized`, `repeat`, `each`, `key` and `value`.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};

use bytes::Bytes;
use wire_core::ErrorKind::{
    BadMagic, Invalid, LimitExceeded, NotCanonical, OutOfRange, TrailingBytes, UnexpectedEnd,
};
use wire_core::{Blob, List, Str, Wire};

use crate::expect::{PLAIN, STRICT, both_ways, exact, exact_at, reads, unreadable, unwritable};

#[test]
fn every_sequence_has_a_varuint_length_by_default() {
    exact(&(String::from("é"), Box::<str>::from("a"), Str::from("b")), "02 c3a9 01 61 01 62");
    exact(&(Bytes::from_static(&[1]), Blob::from([2]), vec![3_u8]), "01 01 01 02 01 03");
    exact(
        &(Box::<[u16]>::from([1]), List::from([2_u16]), VecDeque::from([3_u8, 4])),
        "01 0100 01 0200 02 03 04",
    );
    exact(&(BTreeSet::from([2_u8, 1]), HashSet::from([3_u8])), "02 01 02 01 03");
    exact(
        &(BTreeMap::from([(2_u8, true), (1, false)]), HashMap::from([(3_u8, 4_u8)])),
        "02 0100 0201 01 0304",
    );
    exact(&vec![0_u8; 128], &format!("8001 {}", "00".repeat(128)));
}

#[test]
fn len_chooses_the_prefix() {
    #[derive(Wire, Debug, PartialEq)]
    struct Prefixed(#[wire(len = u8)] String, #[wire(len = u16be)] Blob, #[wire(len = varint)] Vec<bool>);

    exact(&Prefixed("a".into(), [1, 2].into(), vec![true]), "01 61 0002 0102 02 01");
    let text = "Prefixed.2 at byte 3: the length -1 doesn't fit in usize";
    unreadable::<Prefixed>(PLAIN, "00 0000 01", OutOfRange, text);
}

#[test]
fn a_length_that_does_not_fit_its_prefix_is_an_error() {
    #[derive(Wire, Debug, Default, PartialEq)]
    struct Short {
        #[wire(len = u8)]
        text: Str,
        #[wire(len = i8)]
        list: Vec<u16>,
        #[wire(len = u8)]
        set: BTreeSet<u16>,
        #[wire(sized = u8, rest)]
        frame: Blob,
    }

    let full = Short { text: "a".repeat(255).into(), ..Short::default() };
    exact(&full, &format!("ff {} 00 00 00", "61".repeat(255)));
    for (value, text) in [
        (
            Short { text: "a".repeat(256).into(), ..Short::default() },
            "text at byte 0: the length 256 doesn't fit in u8",
        ),
        (
            Short { list: vec![0; 128], ..Short::default() },
            "list at byte 1: the length 128 doesn't fit in i8",
        ),
        (
            Short { set: (0..256).collect(), ..Short::default() },
            "set at byte 2: the length 256 doesn't fit in u8",
        ),
        (
            Short { frame: [0; 256].into(), ..Short::default() },
            "frame at byte 3: the length 256 doesn't fit in u8",
        ),
    ] {
        unwritable(PLAIN, &value, OutOfRange, &format!("Short.{text}"));
    }
}

#[test]
fn max_holds_both_ways() {
    const MOST: usize = 2;
    #[derive(Wire, Debug, PartialEq)]
    struct Capped(#[wire(max = MOST)] String, #[wire(rest, max = MOST - 1)] Vec<u16>);

    both_ways(PLAIN, &Capped("ab".into(), vec![1]), "02 6162 0100");
    let text = "Capped.0 at byte 0: the length 3 exceeds the field's max of 2";
    unreadable::<Capped>(PLAIN, "03", LimitExceeded, text);
    unwritable(PLAIN, &Capped("abc".into(), vec![]), LimitExceeded, text);
    let text = "the length 2 exceeds the field's max of 1";
    unreadable::<Capped>(PLAIN, "00 0100 0200", LimitExceeded, &format!("Capped.1 at byte 3: {text}"));
    unwritable(
        PLAIN,
        &Capped(String::new(), vec![1, 2]),
        LimitExceeded,
        &format!("Capped.1 at byte 1: {text}"),
    );
}

#[test]
fn an_array_has_a_length_only_on_request() {
    #[derive(Wire, Debug, PartialEq)]
    struct Arrays([u8; 2], #[wire(each(varint))] [i32; 2], #[wire(len = u8)] [bool; 1], [u64; 0]);
    #[derive(Wire, Debug)]
    struct Overfull(#[wire(max = 1)] [u8; 2]);

    exact(&Arrays([1, 2], [-1, 1], [true], []), "0102 0102 01 01");
    let text = "Arrays.2 at byte 4: the length is 2, but the array holds 1";
    unreadable::<Arrays>(PLAIN, "0102 0102 02 0101", Invalid, text);
    let text = "Overfull.0 at byte 0: the length 2 exceeds the field's max of 1";
    unreadable::<Overfull>(PLAIN, "0102", LimitExceeded, text);
    unwritable(PLAIN, &Overfull([1, 2]), LimitExceeded, text);
}

#[test]
fn rest_runs_to_the_end() {
    #[derive(Wire, Debug, PartialEq)]
    struct Tail<T>(u8, #[wire(rest)] T);

    both_ways(PLAIN, &Tail(1, String::from("ab")), "01 6162");
    both_ways(PLAIN, &Tail(1, Blob::new()), "01");
    both_ways(PLAIN, &Tail(1, List::from([2_u16, 3])), "01 0200 0300");
    both_ways(PLAIN, &Tail(1, BTreeMap::from([(2_u8, 3_u8)])), "01 02 03");
    unreadable::<Tail<Vec<u16>>>(
        PLAIN,
        "01 0200 03",
        UnexpectedEnd,
        "Tail.1[1] at byte 3: 2 bytes needed, 1 left",
    );
}

#[test]
fn sized_counts_bytes_and_must_be_filled() {
    #[derive(Wire, Debug, PartialEq)]
    struct Frames {
        #[wire(sized = u8)]
        pair: (u8, u16),
        #[wire(sized = varuint, rest, each(sized = u16be, rest))]
        words: Vec<String>,
        last: u8,
    }

    let frames = |words| Frames { pair: (1, 2), words, last: 9 };
    exact(&frames(vec!["a".into(), String::new()]), "03 01 0200 05 0001 61 0000 09");
    exact(&frames(vec!["a".repeat(126)]), &format!("03 01 0200 8001 007e {} 09", "61".repeat(126)));
    let text = "Frames.pair at byte 4: 1 byte left over after the last field";
    unreadable::<Frames>(PLAIN, "04 01 0200 ff 00 09", TrailingBytes, text);
    let text = "Frames.pair[1] at byte 2: 2 bytes needed, 1 left";
    unreadable::<Frames>(PLAIN, "02 01 0200 00 09", UnexpectedEnd, text);
}

#[test]
fn encodings_nest_in_a_fixed_order() {
    #[derive(Wire, Debug, PartialEq)]
    struct Nested(#[wire(each(be), len = u8, repeat = 2, sized = u8, optional)] Option<Vec<u16>>);
    #[derive(Wire, Debug, PartialEq)]
    struct Grid(#[wire(len = u8, each(len = u16, each(optional, varuint)))] Vec<Vec<Option<u32>>>);

    exact(&Nested(Some(vec![5])), "01 06 01 0005 01 0005");
    exact(&Grid(vec![vec![None, Some(128)], vec![]]), "02 0200 00 01 8001 0000");
}

#[test]
fn repeated_values_must_agree() {
    #[derive(Wire, Debug, PartialEq)]
    struct Thrice(#[wire(repeat = 3, be)] u16);

    exact(&Thrice(1), "0001 0001 0001");
    unreadable::<Thrice>(
        PLAIN,
        "0001 0001 0003",
        BadMagic,
        "Thrice.0[2] at byte 4: a repeated value differs",
    );
}

#[test]
fn the_last_repeat_counts_in_an_advisory_type() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(advisory)]
    struct Thrice(#[wire(repeat = 3, be)] u16);

    exact_at(STRICT, &Thrice(1), "0001 0001 0001");
    reads(PLAIN, "0001 0002 0003", &Thrice(3));
    unreadable::<Thrice>(
        STRICT,
        "0001 0001 0003",
        NotCanonical,
        "Thrice.0[2] at byte 4: a repeated value differs",
    );
}

#[test]
fn key_and_value_describe_maps_and_lists_of_pairs() {
    #[derive(Wire, Debug, PartialEq)]
    struct Entries<T>(#[wire(len = u8, key(varint), value(as = u8))] T);

    exact(&Entries(BTreeMap::from([(1_i32, 5_u32), (-1, 6)])), "02 01 06 02 05");
    exact(&Entries(vec![(1_i32, 5_u32), (-1, 6), (1, 7)]), "03 02 05 01 06 02 07");
    let text = "Entries.0[0][1] at byte 2: the value 256 doesn't fit in u8";
    unwritable(PLAIN, &Entries(vec![(1_i32, 256_u32)]), OutOfRange, text);
    unwritable(PLAIN, &Entries(BTreeMap::from([(1_i32, 256_u32)])), OutOfRange, text);
}

#[test]
fn a_duplicate_is_refused_where_it_would_be_lost() {
    let text = "[1] at byte 0: the key is a duplicate; a `Vec` would keep both";
    unreadable::<BTreeMap<u8, u8>>(PLAIN, "02 0101 0102", Invalid, text);
    unreadable::<HashMap<u8, u8>>(PLAIN, "02 0101 0102", Invalid, text);
    unreadable::<BTreeSet<u8>>(PLAIN, "02 01 01", Invalid, text);
    unreadable::<HashSet<u8>>(PLAIN, "02 01 01", Invalid, text);
}
