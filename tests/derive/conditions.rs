//! Fields that depend on what came before: `when`, `count`, `some`, `trailing` and `lossless`.

use wire_core::ErrorKind::{Invalid, OutOfRange, UnexpectedEnd};
use wire_core::Wire;

use crate::expect::{PLAIN, at, both_ways, exact, reads, unreadable, unwritable, writes};

#[test]
fn when_leaves_a_field_out() {
    #[derive(Wire, Debug, PartialEq)]
    struct Move {
        mode: u8,
        on_ground: bool,
        #[wire(when = *mode < 2, default = 7)]
        cause: u8,
        #[wire(when = on_ground)]
        block: u8,
    }

    exact(&Move { mode: 1, on_ground: true, cause: 3, block: 4 }, "01 01 03 04");
    exact(&Move { mode: 2, on_ground: false, cause: 7, block: 0 }, "02 00");
    writes(PLAIN, &Move { mode: 2, on_ground: false, cause: 3, block: 4 }, "02 00");
}

#[test]
fn some_must_agree_with_its_condition() {
    #[derive(Wire, Debug, PartialEq)]
    struct Hit {
        kind: u8,
        #[wire(when = *kind == 1, some(varuint))]
        target: Option<u32>,
    }

    exact(&Hit { kind: 1, target: Some(128) }, "01 8001");
    exact(&Hit { kind: 0, target: None }, "00");
    let text = "Hit.target at byte 1: the field must be written here, but it is `None`";
    unwritable(PLAIN, &Hit { kind: 1, target: None }, Invalid, text);
    let text = "Hit.target at byte 1: the field has a value, but is written only when `*kind == 1`";
    unwritable(PLAIN, &Hit { kind: 0, target: Some(1) }, Invalid, text);
}

#[test]
fn lossless_refuses_to_drop_a_value() {
    #[derive(Wire, Debug, PartialEq)]
    struct Kept {
        on: bool,
        #[wire(when = on, lossless, default = 1 + 2)]
        level: u8,
    }

    exact(&Kept { on: false, level: 3 }, "00");
    let text = "Kept.level at byte 1: the field has a value, but is written only when `on`";
    unwritable(PLAIN, &Kept { on: false, level: 0 }, Invalid, text);
}

#[test]
fn an_expression_sees_an_unwritten_field_as_its_reader_will() {
    #[derive(Wire, Debug, PartialEq)]
    struct Chain {
        #[wire(since = 2)]
        first: bool,
        #[wire(when = first)]
        second: bool,
        #[wire(when = second)]
        third: u8,
        #[wire(skip, default = 1)]
        len: u8,
        #[wire(count = len)]
        items: Vec<u8>,
    }

    let chain = Chain { first: true, second: true, third: 3, len: 5, items: vec![9] };
    writes(at(2), &chain, "01 01 03 09");
    writes(at(1), &chain, "09");
    reads(at(1), "09", &Chain { first: false, second: false, third: 0, len: 1, items: vec![9] });
}

#[test]
fn a_module_or_function_may_share_a_later_fields_name() {
    mod mode {
        pub const LONG: u8 = 1;
    }
    fn extra(kind: u8) -> bool {
        kind == 1
    }
    #[derive(Wire, Debug, PartialEq)]
    struct Shared {
        kind: u8,
        #[wire(when = *kind == mode::LONG && extra(*kind) && matches!(kind, 1))]
        mode: u8,
        extra: u8,
        matches: u8,
    }

    exact(&Shared { kind: 1, mode: 2, extra: 3, matches: 4 }, "01 02 03 04");
}

#[test]
fn count_takes_the_length_from_earlier_fields() {
    #[derive(Wire, Debug, PartialEq)]
    struct Image {
        width: u8,
        height: i8,
        #[wire(count = width)]
        name: String,
        #[wire(count = i32::from(*width) * i32::from(*height), each(be))]
        pixels: Vec<u16>,
    }

    exact(&Image { width: 2, height: 1, name: "ab".into(), pixels: vec![1, 2] }, "02 01 6162 0001 0002");
    let short = Image { width: 1, height: 2, name: "a".into(), pixels: vec![1] };
    unwritable(PLAIN, &short, Invalid, "Image.pixels at byte 3: the length is 1, but its `count` says 2");
    let text = "Image.pixels at byte 3: the value -1 doesn't fit in usize";
    unreadable::<Image>(PLAIN, "01 ff 61", OutOfRange, text);
}

#[test]
fn counts_inside_a_counted_list_do_not_disturb_it() {
    #[derive(Wire, Debug, PartialEq)]
    struct Row {
        len: u8,
        #[wire(count = len)]
        cells: Vec<u8>,
    }
    #[derive(Wire, Debug, PartialEq)]
    struct Table {
        len: u8,
        #[wire(count = len, repeat = 2)]
        rows: Vec<Row>,
    }

    exact(&Table { len: 1, rows: vec![Row { len: 2, cells: vec![7, 8] }] }, "01 02 0708 02 0708");
}

#[test]
fn a_trailing_field_may_be_missing_and_is_always_written() {
    #[derive(Wire, Debug, PartialEq)]
    struct Grown(u8, #[wire(trailing, default = 5)] u16, #[wire(trailing)] u8);

    reads(PLAIN, "01", &Grown(1, 5, 0));
    reads(PLAIN, "01 0200", &Grown(1, 2, 0));
    both_ways(PLAIN, &Grown(1, 5, 0), "01 0500 00");
    unreadable::<Grown>(PLAIN, "01 02", UnexpectedEnd, "Grown.1 at byte 1: 2 bytes needed, 1 left");
}

#[test]
fn a_trailing_option_keeps_its_absence() {
    #[derive(Wire, Debug, PartialEq)]
    struct Grown(u8, #[wire(trailing, some)] Option<u8>, #[wire(trailing, some)] Option<u8>);

    both_ways(PLAIN, &Grown(1, None, None), "01");
    both_ways(PLAIN, &Grown(1, Some(2), None), "01 02");
    both_ways(PLAIN, &Grown(1, Some(2), Some(3)), "01 02 03");
    let text = "Grown.1 at byte 1: the field must be written here, but it is `None`";
    unwritable(PLAIN, &Grown(1, None, Some(3)), Invalid, text);
}

#[test]
fn a_some_that_is_only_the_default_may_be_left_out() {
    #[derive(Wire, Debug, PartialEq)]
    struct Level(u8);
    #[derive(Wire, Debug)]
    struct Hit {
        kind: u8,
        #[wire(when = *kind == 1, some, default = Some(Level(5)))]
        level: Option<Level>,
    }

    writes(PLAIN, &crate::expect::decode::<Hit>(PLAIN, "00").unwrap(), "00");
    let text = "Hit.level at byte 1: the field has a value, but is written only when `*kind == 1`";
    unwritable(PLAIN, &Hit { kind: 0, level: Some(Level(6)) }, Invalid, text);
}

#[test]
fn arithmetic_that_overflows_or_divides_by_zero_is_an_error() {
    #[derive(Wire, Debug, PartialEq)]
    struct Image {
        w: u8,
        h: u8,
        #[wire(count = w * h)]
        pixels: Vec<u8>,
    }
    #[derive(Wire, Debug, PartialEq)]
    struct Mixed {
        a: i8,
        b: i8,
        #[wire(when = if *a < 0 { -*a > 1 } else { i32::from(64 / b).max(1 << a) > 99 })]
        flag: bool,
        #[wire(count = (*a - (1 + b)) as u8 % 2)]
        items: Vec<u8>,
    }

    exact(&Image { w: 2, h: 1, pixels: vec![7, 8] }, "02 01 0708");
    let text = "Image.pixels at byte 2: `w * h` overflows its type";
    unreadable::<Image>(PLAIN, "10 10", OutOfRange, text);
    unwritable(PLAIN, &Image { w: 16, h: 16, pixels: vec![] }, OutOfRange, text);
    exact(&Mixed { a: 3, b: 1, flag: false, items: vec![9] }, "03 01 09");
    for (bytes, text) in [
        ("80 00", "Mixed.flag at byte 2: `-*a` overflows its type"),
        ("00 00", "Mixed.flag at byte 2: `64 / b` divides by zero or overflows"),
        ("20 01", "Mixed.flag at byte 2: `1 << a` overflows its type"),
        ("00 7f", "Mixed.items at byte 2: `1 + b` overflows its type"),
        ("81 01 00", "Mixed.items at byte 3: `*a - (1 + b)` overflows its type"),
    ] {
        unreadable::<Mixed>(PLAIN, bytes, OutOfRange, text);
    }
}
