//! Values that are told by where the input ends: nothing may be written that reads back as something else.

use std::collections::BTreeMap;

use wire_core::ErrorKind::Invalid;
use wire_core::encoding::{Rest, Seq};
use wire_core::{Str, Wire};

use crate::expect::{PLAIN, at, both_ways, exact, unwritable};

#[derive(Wire, Debug, PartialEq)]
struct Tail(#[wire(rest)] Vec<u8>);

#[derive(Wire, Debug, PartialEq)]
struct Short(u8, #[wire(trailing, some)] Option<u8>);

fn swallows(place: &str) -> String {
    format!(
        "{place}: the value runs to the end of the input, so it would take in the 1 byte after it; put it last, or \
         behind a size with `sized = ..`"
    )
}

#[test]
fn nothing_may_follow_rest_however_it_is_nested() {
    #[derive(Wire)]
    struct Pair<T>(T, u8);
    #[derive(Wire)]
    struct Named(#[wire(with = Seq<Rest>)] Str, #[wire(magic(1u8))] ());

    let tail = |byte| Tail(vec![byte]);
    unwritable(PLAIN, &vec![tail(1), tail(2)], Invalid, &swallows("Tail.0 at byte 2"));
    unwritable(PLAIN, &[tail(1), tail(2)], Invalid, &swallows("Tail.0 at byte 1"));
    unwritable(PLAIN, &(tail(1), 2_u8), Invalid, &swallows("Tail.0 at byte 1"));
    unwritable(PLAIN, &Pair(Box::new(tail(1)), 2), Invalid, &swallows("Tail.0 at byte 1"));
    unwritable(PLAIN, &Pair(BTreeMap::from([(0_u8, tail(1))]), 2), Invalid, &swallows("Tail.0 at byte 3"));
    unwritable(PLAIN, &Named("a".into(), ()), Invalid, &swallows("at byte 1"));
    both_ways(PLAIN, &vec![tail(1)], "01 01");
    both_ways(PLAIN, &vec![tail(1), Tail(vec![])], "02 01");
}

#[test]
fn nothing_may_follow_rest_at_the_versions_that_have_it() {
    #[derive(Wire, Debug, PartialEq)]
    struct Moved(#[wire(case(until = 2, rest))] Str, u8);

    unwritable(at(1), &Moved("a".into(), 7), Invalid, &swallows("Moved.0 at byte 1"));
    both_ways(at(2), &Moved("a".into(), 7), "01 61 07");
}

#[test]
fn a_size_ends_the_input_for_what_is_inside_it() {
    #[derive(Wire, Debug, PartialEq)]
    struct Frames(#[wire(each(sized = u8))] Vec<Tail>, #[wire(sized = u8)] Vec<Tail>);

    exact(&Frames(vec![Tail(vec![1]), Tail(vec![2])], vec![]), "02 0101 0102 0100");
    let inside = Frames(vec![], vec![Tail(vec![1]), Tail(vec![2])]);
    unwritable(PLAIN, &inside, Invalid, &swallows("Frames.1.0 at byte 4"));
}

#[test]
fn nothing_may_follow_a_trailing_none() {
    let text = "Short.1 at byte 2: the field must be written here, but it is `None`";
    unwritable(PLAIN, &vec![Short(1, None), Short(2, None)], Invalid, text);
    both_ways(PLAIN, &vec![Short(1, Some(3)), Short(2, None)], "02 0103 02");
}

#[test]
fn a_last_value_of_no_bytes_would_be_missed() {
    #[derive(Wire, Debug, PartialEq)]
    struct Extra(#[wire(trailing, some, rest)] Option<Str>);
    #[derive(Wire, Debug, PartialEq)]
    struct Tails(#[wire(rest)] Vec<Tail>);

    let missed = "the value has no bytes and comes last, so it would be read back as absent";
    unwritable(PLAIN, &Extra(Some("".into())), Invalid, &format!("Extra.0 at byte 0: {missed}"));
    unwritable(PLAIN, &Tails(vec![Tail(vec![1]), Tail(vec![])]), Invalid, &format!("at byte 1: {missed}"));
    both_ways(PLAIN, &Extra(None), "");
}

#[test]
fn what_decodes_from_a_short_input_also_encodes() {
    #[derive(Wire, Debug, PartialEq)]
    struct Grown(u8, #[wire(trailing, some)] Option<u8>, #[wire(trailing)] u8);
    #[derive(Wire, Debug, PartialEq)]
    struct Counted {
        len: u8,
        #[wire(trailing, count = len)]
        items: Vec<u8>,
    }

    both_ways(PLAIN, &Grown(0, None, 0), "00");
    let text = "Grown.1 at byte 1: the field must be written here, but it is `None`";
    unwritable(PLAIN, &Grown(0, None, 1), Invalid, text);
    both_ways(PLAIN, &Counted { len: 2, items: vec![] }, "02");
    let text = "Counted.items at byte 1: the length is 1, but its `count` says 2";
    unwritable(PLAIN, &Counted { len: 2, items: vec![7] }, Invalid, text);
}
