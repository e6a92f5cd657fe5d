//! Lists that are read and written in one copy, and those that only look as if they could be.

#![forbid(unsafe_code)]

use std::collections::VecDeque;

use wire_core::__private::Little;
use wire_core::{Decode, Encode, ErrorKind, Limits, Wire};

use crate::expect::{PLAIN, STRICT, at, decode, exact, unreadable, unwritable};

#[derive(Wire, Clone, Copy, Debug, PartialEq)]
struct Point {
    x: f32,
    y: f32,
}

#[derive(Wire, Debug, PartialEq)]
struct Pair<T>(T, [T; 1]);

/// Whether lists of it are written and read in one copy.
fn is_copied<T: Wire>() -> [bool; 2] {
    [<T as Encode>::__cells::<Little>().is_some(), <T as Decode>::__cells::<Little>().is_some()]
}

#[test]
fn numbers_arrays_and_structs_of_those_are_copied() {
    let point = Point { x: 1.0, y: -2.0 };
    exact(&vec![point, Point { x: 0.0, y: 0.5 }], "02 0000803f 000000c0 00000000 0000003f");
    exact(&vec![Pair(point, [point])], "01 0000803f 000000c0 0000803f 000000c0");
    exact(&vec![[[1_u16, 2], [3, 4]], [[5, 6], [7, 8]]], "02 0100 0200 0300 0400 0500 0600 0700 0800");
    let copied = [is_copied::<Point>(), is_copied::<Pair<Point>>(), is_copied::<[[u16; 2]; 2]>()];
    assert_eq!(copied, [[true; 2]; 3]);
}

#[test]
fn numbers_of_one_width_are_copied_in_either_order_by_every_kind_of_list() {
    #[derive(Wire, Clone, Copy, Debug, PartialEq)]
    #[wire(be)]
    struct Word(u16, [u16; 1]);

    #[derive(Wire, Debug, PartialEq)]
    #[wire(be)]
    struct Lists(
        Vec<Word>,
        [u32; 2],
        Box<[u64; 1]>,
        VecDeque<u16>,
        #[wire(terminator = 0)] Vec<u16>,
        Vec<u128>,
    );

    // The deque's items lie in two slices.
    let mut deque = VecDeque::with_capacity(4);
    deque.push_back(7);
    deque.push_front(6);
    let lists = Lists(vec![Word(1, [2])], [3, 4], Box::new([5]), deque, vec![0x100, 8], vec![9]);
    let wide = format!("01 {}09", "00".repeat(15));
    exact(
        &lists,
        &format!("01 0001 0002 00000003 00000004 0000000000000005 02 0006 0007 0100 0008 0000 {wide}"),
    );
    assert_eq!(is_copied::<Word>(), [true; 2]);
}

#[test]
fn a_struct_that_lies_otherwise_in_memory_is_not() {
    #[derive(Wire, Debug, PartialEq)]
    struct Reordered(u8, u16, u8);

    #[derive(Wire, Debug, PartialEq)]
    #[repr(C)]
    struct Gap(u8, u16);

    #[derive(Wire, Debug, PartialEq)]
    #[repr(align(2))]
    struct GapAtEnd(u8);

    exact(&vec![Reordered(1, 2, 3), Reordered(4, 5, 6)], "02 01 0200 03 04 0500 06");
    exact(&vec![Gap(1, 2), Gap(3, 4)], "02 01 0200 03 0400");
    exact(&vec![GapAtEnd(1), GapAtEnd(2)], "02 01 02");
    exact(&vec![[0_u8; 0]; 2], "02");
}

#[test]
fn every_attribute_still_applies() {
    macro_rules! item {
        ([$($on_type:meta)?], [$($on_field:meta)?], $second:expr, $bytes:literal) => {{
            #[derive(Wire, Debug, PartialEq)]
            $(#[$on_type])?
            struct Item(u16, $(#[$on_field])? u16);

            exact(&vec![Item(1, $second)], $bytes);
            assert_eq!(is_copied::<Item>(), [false; 2]);
        }};
    }
    item!([wire(magic(7u8))], [], 2, "01 07 0100 0200");
    item!([wire(sized = u8)], [], 2, "01 04 0100 0200");
    item!([], [wire(be)], 2, "01 0100 0002");
    item!([], [wire(varuint)], 2, "01 0100 02");
    item!([], [wire(as = u8)], 2, "01 0100 02");
    item!([], [wire(skip)], 0, "01 0100");
    item!([], [wire(align = 4)], 2, "01 0100 0000 0200");
    item!([], [wire(range = ..5)], 2, "01 0100 0200");
    item!([], [wire(computed = 2)], 2, "01 0100 0200");
    item!([], [wire(when = false)], 0, "01 0100");
}

#[test]
fn what_a_type_refuses_is_still_refused() {
    #[derive(Wire, Debug)]
    #[wire(validate = Self::check)]
    struct Even(u8);

    impl Even {
        fn check(&self) -> Result<(), &'static str> {
            if self.0.is_multiple_of(2) { Ok(()) } else { Err("it is odd") }
        }
    }

    #[derive(Wire, Debug, PartialEq)]
    struct Later(#[wire(since = 2)] u8);

    #[derive(Wire, Debug)]
    struct Short(#[wire(max = 1)] [u8; 2]);

    assert_eq!(decode::<Vec<Even>>(PLAIN, "02 02 03").unwrap_err().message(), "it is odd");
    assert_eq!(PLAIN.to_vec(&vec![Even(3)]).unwrap_err().message(), "it is odd");
    assert_eq!(at(1).to_vec(&vec![Later(5)]).unwrap(), [1]);
    assert_eq!(decode::<Vec<Short>>(PLAIN, "01 0102").unwrap_err().kind(), ErrorKind::LimitExceeded);
    let too_long = "[0].0 at byte 1: the length 2 exceeds the field's max of 1";
    unwritable(PLAIN, &vec![Short([1, 2])], ErrorKind::LimitExceeded, too_long);
    assert_eq!(decode::<Vec<Pair<bool>>>(PLAIN, "01 02 00").unwrap(), [Pair(true, [false])]);
    assert_eq!(decode::<Vec<Pair<std::num::NonZeroU8>>>(PLAIN, "01 01 00").unwrap_err().offset(), Some(2));
}

#[test]
fn strict_mode_and_the_limits_hold() {
    let infinite = "02 00000000 00000000 00000000 0000807f";
    assert_eq!(decode::<Vec<Point>>(PLAIN, infinite).unwrap()[1].y, f32::INFINITY);
    unreadable::<Vec<Point>>(STRICT, infinite, ErrorKind::NotFinite, "[1].y at byte 13: the float is inf");
    assert_eq!(
        decode::<Vec<Point>>(STRICT, "01 ffff7f7f ffff7fff").unwrap(),
        [Point { x: f32::MAX, y: f32::MIN }]
    );

    let within =
        |limits| decode::<Vec<Point>>(PLAIN.with_limits(limits), infinite).map_err(|error| error.kind());
    assert!(within(Limits::new().with_heap(16).with_depth(1)).is_ok());
    assert_eq!(within(Limits::new().with_heap(15)), Err(ErrorKind::LimitExceeded));
    assert_eq!(within(Limits::new().with_depth(0)), Err(ErrorKind::LimitExceeded));
}
