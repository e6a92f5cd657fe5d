//! `be` on a type, and `big_if`.

use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use wire_core::{List, Wire};

use crate::expect::{at, exact, exact_at};

#[derive(Wire, Debug, PartialEq)]
#[wire(le)]
struct Little(u16);

type Port = u16;

#[test]
fn be_reaches_every_number_of_the_type_itself() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(be, magic(1u16), magic("a", len = u16))]
    struct Own(
        Port,
        f32,
        #[wire(as = i24)] i32,
        #[wire(len = u16)] String,
        #[wire(sized = u16, optional)] Option<u16>,
    );
    #[derive(Wire, Debug, PartialEq)]
    #[wire(be)]
    struct Items(
        Vec<Vec<u16>>,
        [(u8, u16); 1],
        List<u16>,
        Box<[u16]>,
        VecDeque<u16>,
        BTreeMap<u16, u16>,
        Box<[u16; 1]>,
        Rc<u16>,
    );
    #[derive(Wire, Debug, PartialEq)]
    #[wire(be, oneof(tag = u16))]
    enum Tagged<T> {
        #[wire(tag = 1)]
        Value(T),
    }

    exact(&Own(2, 1.0, -2, "b".into(), Some(3)), "0001 000161 0002 3f800000 fffffe 000162 01 0002 0003");
    let items = Items(
        vec![vec![1]],
        [(2, 3)],
        [4].into(),
        [5].into(),
        [6].into(),
        [(7, 8)].into(),
        [9].into(),
        10.into(),
    );
    exact(&items, "01 01 0001  02 0003  01 0004  01 0005  01 0006  01 0007 0008  0009  000a");
    exact(&Tagged::Value(2_u32), "0001 00000002");
    exact(&Tagged::Value(Little(2)), "0001 0200");
}

#[test]
fn le_and_a_nested_type_keep_their_own_order() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(be, magic(1u16, le))]
    struct Mixed(
        #[wire(le)] u16,
        #[wire(len = u16le, each(le))] Vec<u16>,
        Vec<Little>,
        #[wire(varuint, case(until = 2))] u16,
    );

    let mixed = Mixed(2, vec![3], vec![Little(4)], 5);
    exact_at(at(1), &mixed, "0100 0200 0100 0300 01 0400 0005");
    exact_at(at(2), &mixed, "0100 0200 0100 0300 01 0400 05");
}

#[test]
fn big_if_on_a_type_starts_after_the_fields_that_it_names() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(big_if = *mark == 0x4d4d)]
    struct Tiff {
        before: u16,
        mark: u16,
        #[wire(magic(42u16))]
        offset: u32,
        #[wire(big_if = *mark != 0x4d4d)]
        reversed: u16,
    }

    exact(&Tiff { before: 1, mark: 0x4d4d, offset: 8, reversed: 2 }, "0100 4d4d 002a 00000008 0200");
    exact(&Tiff { before: 1, mark: 0x4949, offset: 8, reversed: 2 }, "0100 4949 2a00 08000000 0002");
}

#[derive(Wire, Debug, PartialEq)]
struct Open(u16);

#[test]
fn cascade_reaches_every_type_that_declares_no_order() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(oneof(tag = u16))]
    enum Choice<T> {
        #[wire(tag = 1)]
        One(#[wire(len = u16)] Vec<T>, #[wire(as = u24)] u32, Little),
    }
    #[derive(Wire, Debug, PartialEq)]
    struct Chain(u16, #[wire(optional)] Option<Box<Chain>>);
    #[derive(Wire, Debug, PartialEq)]
    #[wire(be, cascade)]
    struct Outer(Choice<Open>, Chain, [Open; 1]);

    let choice = || Choice::One(vec![Open(2)], 3, Little(4));
    exact(&choice(), "0100 0100 0200 030000 0400");
    let outer = Outer(choice(), Chain(5, Some(Box::new(Chain(6, None)))), [Open(7)]);
    exact(&outer, "0001 0001 0002 000003 0400  0005 01 0006 00  0007");
}

#[test]
fn cascade_follows_big_if() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(big_if = *is_big, cascade)]
    struct File {
        is_big: bool,
        entries: Vec<Open>,
    }
    #[derive(Wire, Debug, PartialEq)]
    #[wire(le, cascade)]
    struct OnField {
        is_big: bool,
        #[wire(big_if = *is_big)]
        first: Open,
        second: Open,
    }

    exact(&File { is_big: true, entries: vec![Open(1)] }, "01 01 0001");
    exact(&File { is_big: false, entries: vec![Open(1)] }, "00 01 0100");
    exact(&OnField { is_big: true, first: Open(1), second: Open(2) }, "01 0001 0200");
}

#[test]
fn a_nested_type_whose_bytes_have_no_order_needs_no_declaration() {
    #[derive(Wire, Debug, PartialEq)]
    struct Tree(u8, #[wire(varuint)] u32, #[wire(le)] u16, Little, Vec<Tree>, Vec<Twin>);
    #[derive(Wire, Debug, PartialEq)]
    struct Twin(String, Vec<Tree>, Vec<Twin>);
    #[derive(Wire, Debug, PartialEq)]
    #[wire(be)]
    struct Outer(u16, Tree);

    let tree = Tree(2, 3, 4, Little(5), vec![], vec![Twin("a".into(), vec![], vec![])]);
    exact(&Outer(1, tree), "0001 02 03 0400 0500 00 01 0161 00 00");
}

#[test]
fn a_type_from_elsewhere_keeps_its_bytes_through_a_wrapper_with_le() {
    #[derive(Wire, Debug, PartialEq)]
    #[wire(le, transparent)]
    struct Kept(Open);
    #[derive(Wire, Debug, PartialEq)]
    #[wire(be)]
    struct Outer(u16, Kept);

    exact(&Outer(1, Kept(Open(2))), "0001 0200");
}
